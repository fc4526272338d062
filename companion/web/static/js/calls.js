// Moves and what came of them, in words.
import { badge, die, faceName } from "./pieces.js";
import { tag } from "./base/sketch.js";
import { _ } from "./words.js";

export const eventLines = (events) =>
  events.filter(({ kind }) => kind !== "told").map(({ sentence, reason, kind }) => tag("p", { class: kind }, sentence, reason && [" ", tag("small", `(${reason})`)]));

/** With `onDie`, each die is a button that calls it with the die's place. */
export function callEntry(call, cast, onDie, ...more) {
  const seat = cast.find(({ name }) => name === call.mover) ?? { colour: "none", animal: 0 };
  const shown = (face, place) => {
    const label = _("Correct this die: {face}", { face: faceName(face) });
    return onDie ? tag("button.die-button", { "aria-label": label, onclick: () => onDie(place) }, die(face)) : die(face);
  };
  const move = call.faces
    ? [tag("span.unseen", call.sentence), tag("span.dice", call.faces.map(shown))]
    : tag("span", call.sentence);
  return tag(
    "li.call",
    { key: call.number, class: onDie && "mendable" },
    tag("div.move", { class: ((onDie && call.faces) || more.some(Boolean)) && "with-buttons" }, seat.name && badge(seat), move, more),
    tag("div.events", eventLines(call.events)),
  );
}

export const callList = (entries) => tag("ol.calls", { reversed: true }, entries.reverse());
