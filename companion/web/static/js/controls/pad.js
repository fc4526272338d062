// Typing a throw: one tap or one key for each die.
import { el, iconButton, primary, range, redrawn, toggle } from "../dom.js";
import { die, faceName, FACES, LETTERS } from "../pieces.js";
import { _ } from "../words.js";

/** `faces` are filled in already, and those at the places in `doubtful` are asked for again. */
export function pad({ count, letters, odd_last: oddLast, faces = [], doubtful = [], confirm, onThrow }) {
  const slots = range(count).map((place) => faces[place]);
  let open = range(count).filter((place) => !slots[place] || doubtful.includes(place));
  const keys = letters ? [...FACES, ...LETTERS] : FACES;
  let redraw;
  let unsent = false;

  const send = async () => {
    unsent = !(await onThrow(slots));
    if (unsent && count === 1) open = [0];
    if (unsent) redraw();
  };
  const enter = (face) => {
    if (!open.length) return;
    slots[open.shift()] = face;
    redraw();
    if (!open.length) send();
  };
  const choose = (place) => {
    open = [place, ...range(count).filter((other) => other !== place && !slots[other])];
    redraw();
  };
  const erase = () => {
    const place = slots.map(Boolean).lastIndexOf(true);
    if (place < 0) return;
    slots[place] = undefined;
    choose(place);
  };
  const slot = (face, place) =>
    toggle(die(face), place === open[0], () => choose(place), {
      class: `die-button slot ${oddLast && place === count - 1 ? "odd" : ""}`,
      "aria-label": _("Die {number}: {face}", { number: place + 1, face: face ? faceName(face) : _("empty") }),
    });
  const key = (face) =>
    el("button.die-button.key", { "data-face": face, disabled: !open.length, onclick: () => enter(face) }, die(face));

  const element = redrawn("div.pad", (again) => {
    redraw = again;
    return [
      (count > 1 || faces.length > 0) &&
        el("div.slots", slots.map(slot), !faces.length && iconButton("erase", _("Erase"), erase)),
      oddLast && el("small", _("The last die is the one of another colour.")),
      el("div.keys", keys.map(key)),
      (confirm || (unsent && count > 1)) && slots.every(Boolean) && primary(confirm ?? _("Send again"), send),
    ];
  });
  element.addEventListener("typed", ({ detail: typed }) => {
    const face = keys.find((candidate) => String(candidate) === typed.toUpperCase());
    if (face) enter(face);
    else if (typed === "Backspace") erase();
  });
  return element;
}

// The keyboard goes to the pad in front, even one that is folded away.
addEventListener("keydown", (event) => {
  if (event.target.matches("input, select") || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  const front = [...document.querySelectorAll("dialog[open], #game:not([hidden])")].pop();
  front?.querySelector(".pad")?.dispatchEvent(new CustomEvent("typed", { detail: event.key }));
});
