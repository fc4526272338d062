// An expression, built from the dice that were thrown.
import { change, play } from "../connection.js";
import { button, el, iconButton, primary, redrawn } from "../dom.js";
import { die } from "../pieces.js";
import { _ } from "../words.js";
import { stepper } from "./stepper.js";

const SIGNS = ["+", "−", "×", "÷", "(", ")"];

export const solving = (offer) => [builder(offer), aloud(offer), el("small", _("Said it aloud? Tap that, and a sum that works is written down."))];

export function builder({ dice, send = play }) {
  const terms = []; // A sign, or the place of a die.
  return redrawn("div.solving", (redraw) => {
    const add = (term) => () => (terms.push(term), redraw());
    const written = terms.map((term) => dice[term] ?? term).join(" ");
    const used = (place) => terms.includes(place);
    return [
      el("div.row", el("output", written), iconButton("erase", _("Erase"), () => (terms.pop(), redraw()))),
      el("div.slots", dice.map((face, place) => button(die(face), add(place), { class: "die-button", disabled: used(place) }))),
      el("div.keys", SIGNS.map((sign) => button(sign, add(sign)))),
      primary(_("Answer"), () => send(`solve ${written}`), { disabled: !dice.every((_face, place) => used(place)) }),
    ];
  });
}

function aloud({ lowest, highest }) {
  let value = highest;
  const onchange = (to) => (value = to);
  return el(
    "div.row",
    button(_("Solved aloud"), () => change("/page/solved-aloud", { value }), { "data-verb": "solve" }),
    lowest < highest && stepper({ label: _("The result"), value, min: lowest, max: highest, onchange }),
  );
}
