// Typing a throw: one tap or one key for each die.
import { icon, primary, range, redrawn } from "../dom.js";
import { die, faceName, FACES, LETTERS } from "../pieces.js";
import { tag } from "../base/sketch.js";
import { _ } from "../words.js";

/** `faces` are filled in already, and those at the places in `doubtful` are asked for again. It takes no dice while `hindrance` has something to show. */
export function pad({ count, letters, wild, lettersAlone, odd_last: oddLast, faces = [], doubtful = [], confirm, onThrow, onDie, hindrance = () => null }) {
  const slots = range(count).map((place) => faces[place]);
  let open = [...range(count).filter((place) => !slots[place]), ...doubtful.filter((place) => slots[place])];
  const signs = wild ? [...LETTERS, "W"] : LETTERS;
  const typable = letters ? [...FACES, ...signs] : FACES;
  const keys = letters && lettersAlone ? signs : wild ? FACES : typable; // A dot looks like the wild 1.
  let redraw;
  let unsent = false;
  let isBegun = false;

  const send = async () => {
    unsent = !(await onThrow(slots));
    if (unsent && count === 1) open = [0];
    if (unsent) redraw();
  };
  const enter = (face) => {
    if (!open.length || hindrance(redraw)) return;
    isBegun = true;
    onDie?.();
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
    tag("button.die-button.slot", {
      type: "button",
      class: oddLast && place === count - 1 && "odd",
      onclick: () => choose(place),
      "aria-pressed": String(place === open[0]),
      "aria-label": _("Die {number}: {face}", { number: place + 1, face: face ? faceName(face) : _("empty") }),
    }, die(face));
  const key = (face) =>
    tag("button.die-button.key", { "data-face": face, disabled: !open.length || Boolean(hindrance(redraw)), onclick: () => enter(face) }, die(face));

  const draw = (again) => {
    redraw = again;
    if (hindrance(redraw)) return [hindrance(redraw), tag("div.keys", keys.map(key))];
    return [
      (count > 1 || faces.length > 0) &&
        tag("div.slots", slots.map(slot), !faces.length && tag("button", { type: "button", "aria-label": _("Erase"), onclick: erase }, icon("erase"))),
      oddLast && tag("small", _("The last die is the one of another colour.")),
      tag("div.keys", { class: isBegun && open.length > 0 && slots.some(Boolean) && "half-typed" }, keys.map(key)),
      (confirm || (unsent && count > 1)) && slots.every(Boolean) && primary(confirm ?? _("Send again"), send),
    ];
  };
  const ontyped = ({ detail: typed }) => {
    const face = typable.find((candidate) => String(candidate) === typed.toUpperCase());
    if (face) enter(face);
    else if (typed === "Backspace") erase();
  };
  return redrawn("div.pad", draw, { ontyped });
}

// The keyboard goes to the pad in front, even one that is folded away.
addEventListener("keydown", (event) => {
  if (event.target.matches("input, select") || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  if (/^[\w.]$/.test(event.key) && event.target.closest("header")) event.target.blur(); // Or Enter would undo again.
  const front = [...document.querySelectorAll("dialog[open], #game:not([hidden])")].pop();
  front?.querySelector(".pad, .keeping")?.dispatchEvent(new CustomEvent("typed", { detail: event.key }));
});
