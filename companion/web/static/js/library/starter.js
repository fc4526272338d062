// Who starts: the youngest, or whoever the lot falls on. The order round the table stays as it is.

import { button, el } from "../dom.js";
import { badge } from "../pieces.js";
import { _ } from "../words.js";
import { NAMES } from "./characters.js";

/** @import { Character } from "../base/shapes.js" */

/** @param {Character} seat */
const nameOf = ({ name, animal }) => name.trim() || NAMES.animal[animal];

/** Returns what draws the choice. It changes the seats in place, and then calls `redraw`. @param {Character[]} seats */
export function starterChoice(seats) {
  let isAsking = false;
  /** @type {Character | undefined} */
  let starter;
  return (/** @type {() => void} */ redraw) => {
    /** @param {Character} seat */
    const startWith = (seat) => {
      seats.push(...seats.splice(0, seats.indexOf(seat)));
      [starter, isAsking] = [seat, false];
      redraw();
    };
    const ask = () => {
      isAsking = true;
      redraw();
    };
    const people = seats.filter(({ robot }) => !robot);
    const choices = isAsking
      ? people.map((seat) => button([badge(seat), el("bdi", nameOf(seat))], () => startWith(seat)))
      : [
          button(_("The youngest"), ask, { disabled: !people.length }),
          button(_("Draw lots"), () => startWith(seats[Math.floor(Math.random() * seats.length)])),
        ];
    const verdict = starter === seats[0] && starter && [badge(starter), _("{name} starts", { name: nameOf(starter) })];
    const heading = isAsking ? _("Who is the youngest?") : verdict || _("Who starts?");
    return seats.length > 1 && el("div.starter", el("p", { role: "status" }, heading), choices);
  };
}
