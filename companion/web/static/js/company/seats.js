// A robot's seat in the set-up.

import { el } from "../dom.js";
import { unlike } from "../library/characters.js";
import { badge } from "../pieces.js";
import { _ } from "../words.js";

/** @import { Character } from "../base/shapes.js" */

export const FIRST_ROBOT = 12; // Their pictures follow the animals', in the order of the levels.
const LEVELS = { easy: _("Easy"), good: _("Good"), best: _("Best") };
const NAMES = ["Bip", "Zap", "Rex", "Pix", "Neo", "Lux", "Zip", "Dex", "Bop", "Vix", "Zed", "Kip"];

/** It takes a seat that has no name, unless that is the last one for a person. @param {Character[]} seats @param {number} most */
export function addRobot(seats, most) {
  const people = seats.filter(({ robot }) => !robot);
  const blank = people.length > 1 ? people.filter(({ name }) => !name.trim()).pop() : undefined;
  const place = blank ? seats.indexOf(blank) : Math.min(seats.length, most - 1);
  const others = seats.filter((seat) => seat !== seats[place]);
  const name =
    NAMES.find((each) => !others.some((seat) => seat.name.trim().toLowerCase() === each.toLowerCase())) ?? "";
  const level = others.filter(({ robot }) => robot).pop()?.robot ?? "good";
  seats[place] = atLevel(unlike(others, { name, colour: 0, animal: 0 }), level);
}

/** @param {Character} seat @param {string} level */
const atLevel = (seat, level) =>
  Object.assign(seat, { robot: level, animal: FIRST_ROBOT + Object.keys(LEVELS).indexOf(level) });

/** @param {Character} seat @param {() => void} redraw */
export function robotsSeat(seat, redraw) {
  const onchange = (/** @type {{ target: HTMLSelectElement }} */ { target }) => {
    atLevel(seat, target.value);
    redraw();
  };
  const options = Object.entries(LEVELS).map(([value, label]) =>
    el("option", { value, selected: value === seat.robot }, label),
  );
  return [
    el("span.character", badge(seat)),
    el("label.robot", el("bdi", seat.name), el("select", { onchange }, options)),
  ];
}
