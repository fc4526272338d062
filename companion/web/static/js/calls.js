// Moves and what came of them, in words.
import { el } from "./dom.js";
import { badge, die, faceName } from "./pieces.js";
import { _ } from "./words.js";

export const eventLines = (events) =>
  events.filter(({ kind }) => kind !== "told").map(({ sentence, reason, kind }) => el("p", { class: kind }, sentence, reason && [" ", el("small", `(${reason})`)]));

/** With `onDie`, each die is a button that calls it with the die's place. */
export function callEntry(call, seats, onDie, ...more) {
  const seat = seats.find(({ name }) => name === call.player) ?? { colour: "none", animal: 0 };
  const shown = (face, place) => {
    const label = _("Correct this die: {face}", { face: faceName(face) });
    return onDie ? el("button.die-button", { "aria-label": label, onclick: () => onDie(place) }, die(face)) : die(face);
  };
  const move = call.faces
    ? [el("span.unseen", call.sentence), el("span.dice", call.faces.map(shown))]
    : el("span", call.sentence);
  return el(
    "li.call",
    { class: onDie && "mendable" },
    el("div.move", { class: ((onDie && call.faces) || more.some(Boolean)) && "with-buttons" }, seat.name && badge(seat), move, more),
    el("div.events", eventLines(call.events)),
  );
}

export const callList = (entries) => el("ol.calls", { reversed: true }, entries.reverse());
