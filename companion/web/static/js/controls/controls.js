// One control for each offer in the referee's prompt, so that only legal moves can be made.
import { choicesOnTheSheet } from "../boards/sheet.js";
import { choicesInTheBox } from "../boards/tiles.js";
import { hintButton, reviewButton } from "../company/coach.js";
import { thinkingSign } from "../company/thinking.js";
import { awaitsARobot } from "../company/robots.js";
import { now } from "../connection.js";
import { button, byId, el, hide, icon } from "../dom.js";
import { isCelebrating, toggleTheCelebration } from "../felt/acts.js";
import { setAside, showHand, showRisk } from "../felt/hand.js";
import { correctDie } from "../mending/correcting.js";
import { fittedName } from "../felt/names.js";
import { badge, labelled } from "../pieces.js";
import { update } from "../base/sketch.js";
import { _, ngettext, numeral } from "../words.js";
import { adding } from "./adding.js";
import { betting, covering } from "./betting.js";
import { bidding } from "./bidding.js";
import { choosing } from "./choosing.js";
import { crops } from "./crops.js";
import { keeping } from "./keeping.js";
import { noteOvertaking } from "./overtaken.js";
import { dismissal, likeliestAnswers, whoseThrow } from "./questions.js";
import { rematch } from "./rematch.js";
import { solving } from "./solving.js";
import { throwing } from "./throwing.js";
import { unfoldForAFault } from "./typing.js";

const CONTROLS = { throwing, choosing, bidding, betting, covering, solving };

let drawnFor;

export function showControls(openLibrary) {
  const { table, live } = now;
  if (!table?.game || !live) return;
  hide(thinkingSign, !live.company.is_thinking);
  // Drawing again would lose a half-typed move, so the camera's other news must not cause it.
  const { source, seen } = live.camera;
  const camera = (table.dice > 0 || table.prompt?.secret) && [source, source === "sim" && live.paused];
  const robotPlays = awaitsARobot(table);
  const situation = JSON.stringify([table.version, robotPlays, live.company.coached, camera, seen?.question ? seen : null]);
  if (situation === drawnFor) return unfoldForAFault();
  drawnFor = situation;
  noteOvertaking(table);
  const [held, keepButtons] = robotPlays ? [] : holding(table);
  const isAskedAbout = table.prompt && !held && seen?.has_picture && ["faces", "odd_die", "thrown", "flat", "wild"].includes(seen.answer);
  showHand(table, { instead: isAskedAbout ? crops(seen) : held, onDie: correctDie });
  const inPlay = () => (robotPlays ? besideARobot(table) : [hintButton(table), forPrompt(table, keepButtons)]);
  update(byId("controls"), table.prompt ? inPlay() : afterTheGame(table, openLibrary), thinkingSign);
  unfoldForAFault();
}

/** The dice to keep lie on the felt, and those that were kept before stay kept. */
function holding({ prompt, throw: last }) {
  const offer = prompt?.offers.find(({ kind }) => kind === "keeping");
  if (!offer) return [];
  const isWholeHand = offer.showing.length > last.dice.length;
  const before = isWholeHand ? last.aside : [];
  const [dice, buttons] = keeping({
    ...offer,
    showing: [...before, ...last.dice.map(({ face }) => face)],
    guess: before,
    apart: before.length,
    scoring: [...before.map(() => false), ...last.dice.map(({ effect }) => effect === "scores")],
    onHold: (kept) => prompt.risk && showRisk(prompt.risk, kept),
  });
  return [el("div.in-hand", !isWholeHand && setAside(last.aside), dice), buttons];
}

/** People may still challenge, or end the game. */
const besideARobot = ({ prompt }) => prompt.offers.filter(({ kind }) => kind === "choosing").map(choosing);

function forPrompt(table, keepButtons) {
  const { seen, source } = now.live.camera;
  const { offers, risk, secret } = table.prompt;
  if (seen?.answer === "player") return whoseThrow(seen, table.seats);
  if (seen?.answer === "keep") return [keepButtons, dismissal(seen)];
  if (seen?.options.length) return likeliestAnswers(seen);
  const onTheBoard = [...choicesOnTheSheet(table), ...choicesInTheBox(table)];
  const control = (offer) => {
    if (offer.kind === "keeping") return keepButtons;
    return offer.choices?.every((choice) => onTheBoard.includes(choice)) ? null : CONTROLS[offer.kind](offer);
  };
  const hasNoCup = secret && source === "sim" && el("small.hint", _("The simulated table has no cup. Use a real one, and type the dice when it is lifted."));
  return [hasNoCup, table.prompt.takes_points && adding(table), offers.map(control), risk?.why_no_stop && !seen?.question && el("p.no-stop", risk.why_no_stop)];
}

function lookElsewhere({ currentTarget }) {
  toggleTheCelebration();
  currentTarget.textContent = isCelebrating(now.table) ? _("Show the table") : _("Show the winner");
}

function afterTheGame(table, openLibrary) {
  const { seats, outcome, winners } = table;
  const isCrowded = seats.length > 6;
  const standing = (seat) =>
    el(
      "li",
      el("span.place", seat.place),
      badge(seat),
      fittedName(seat.name),
      winners.includes(seat.name) && el("span.honours", labelled(_("Winner")), icon("crown")),
      outcome.losers.includes(seat.name) && el("small", { class: isCrowded && "unseen" }, _("lost")),
      el("b", table.is_won_by_rounds ? ngettext("{n} round", "{n} rounds", seat.rounds_won) : numeral(seat.score)),
    );
  return [
    (table.has_an_end || table.board.ahead !== "nobody") && el("ol.standings", { class: isCrowded && "crowded" }, [...seats].sort((a, b) => a.place - b.place).map(standing)),
    el(
      "div.row",
      winners.length ? button(_("Show the table"), lookElsewhere, { id: "look" }) : rematch(table),
      button(_("Another game"), openLibrary),
    ),
    reviewButton(table),
  ];
}
