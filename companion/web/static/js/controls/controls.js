// One control for each offer in the referee's prompt, so that only legal moves can be made.
import { now } from "../connection.js";
import { button, byId, el, fill, icon } from "../dom.js";
import { badge, die, labelled } from "../pieces.js";
import { _, ngettext } from "../words.js";
import { betting, covering } from "./betting.js";
import { choosing } from "./choosing.js";
import { keeping } from "./keeping.js";
import { rematch } from "./rematch.js";
import { solving } from "./solving.js";
import { dismissal, whoseThrow } from "./thrower.js";
import { throwing } from "./throwing.js";
import { unfoldForAFault } from "./typing.js";

const CONTROLS = { throwing, choosing, keeping, betting, covering, solving };

let drawnFor;

export function showControls(openLibrary) {
  const { table, live } = now;
  if (!table?.game || !live) return;
  // Drawing again would lose a half-typed move, so the camera's other news must not cause it.
  const { source, seen } = live.camera;
  const camera = table.dice > 0 && [source, source === "sim" && live.paused];
  const situation = JSON.stringify([table.version, camera, seen?.question ? seen : null]);
  if (situation === drawnFor) return unfoldForAFault();
  drawnFor = situation;
  fill(byId("controls"), table.prompt ? forPrompt(table.prompt) : afterTheGame(table, openLibrary));
  unfoldForAFault();
}

function forPrompt({ offers, aside }) {
  const { seen } = now.live.camera;
  if (seen?.answer === "player") return whoseThrow(seen, now.table.seats);
  if (seen?.answer === "keep") return [offers.filter(({ kind }) => kind === "keeping").map(keeping), dismissal()];
  return [
    aside.length > 0 && el("div.labelled", _("Set aside"), el("span.dice", aside.map(die))),
    offers.map((offer) => CONTROLS[offer.kind](offer)),
  ];
}

function afterTheGame(table, openLibrary) {
  const { seats, outcome, winners } = table;
  const standing = (seat) =>
    el(
      "li",
      el("span.place", seat.place),
      badge(seat),
      el("bdi.name", seat.name),
      winners.includes(seat.name) && el("span.honours", labelled(_("Winner")), icon("crown")),
      outcome.losers.includes(seat.name) && el("small", _("lost")),
      el("b", table.is_won_by_rounds ? ngettext("{n} round", "{n} rounds", seat.rounds_won) : seat.score),
    );
  return [
    table.has_an_end && el("ol.standings", { class: seats.length > 6 && "crowded" }, [...seats].sort((a, b) => a.place - b.place).map(standing)),
    el(
      "div.row",
      rematch(table),
      button(_("Another game"), openLibrary),
    ),
  ];
}
