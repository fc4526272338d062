// A throw: made on the simulated table, typed, or read by the camera and in need of a second opinion.
import { change, now, play } from "../connection.js";
import { button, el, primary } from "../dom.js";
import { goOnToTheDeal } from "../felt/acts.js";
import { die } from "../pieces.js";
import { tag } from "../base/sketch.js";
import { _ } from "../words.js";
import { overtakenSign } from "./overtaken.js";
import { pad } from "./pad.js";
import { throwAgain } from "./questions.js";
import { foldedAway } from "./typing.js";

const onThrow = (faces) => play(`roll ${faces.join(" ")}`);
const throwPad = (offer) => pad({ ...offer, lettersAlone: now.table.board.letters, onThrow, onDie: () => goOnToTheDeal(now.table), hindrance: overtakenSign });

export function throwing(offer) {
  const { source, seen } = now.live.camera;
  if (seen?.question) return question(offer, seen);
  if (source === "none") return [throwPad(offer), mayTypeTheFinalHand() && tag("small.hint", _("Type each throw, or only your final hand."))];
  return [
    source === "sim" && primary(_("Throw"), () => change("/page/camera/throw"), { id: "throw", disabled: now.live.paused }),
    foldedAway(throwPad(offer)),
  ];
}

// Throws that are saved for later must be counted.
const mayTypeTheFinalHand = () => now.table.board.upper > 0 && !now.table.prompt.aside.length && now.table.options.saving !== "yes";

function question(offer, seen) {
  const { question, answer, dice } = seen;
  return el(
    "div.question",
    el("p", { role: "status" }, question),
    answer === "odd_die" ? oddDie(dice.map(({ face }) => face)) : bestGuess(offer, answer === "faces" ? dice : []),
    answer === "faces" && dice.some(({ unknown }) => unknown) && el("small", _("Tap the face that it stands for. It is learnt after two or three answers.")),
    throwAgain(seen, offer.count),
  );
}

function bestGuess(offer, dice) {
  const faces = dice.map(({ face, leaning, unknown }) => (leaning || unknown ? undefined : face));
  const doubtful = dice.flatMap((each, place) => (each.doubtful ? [place] : []));
  return throwPad({ ...offer, faces, doubtful, confirm: _("That’s right") });
}

function oddDie(faces) {
  const lastly = (place) => [...faces.filter((_face, other) => other !== place), faces[place]];
  return el("div.slots", faces.map((face, place) => button(die(face), () => onThrow(lastly(place)), { class: "die-button" })));
}
