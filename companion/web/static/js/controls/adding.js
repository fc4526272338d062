// Points for any player at any time, in a game whose rules we do not know.
import { theTable } from "../base/shapes.js";
import { play } from "../connection.js";
import { openDialog } from "../dialog.js";
import { button, el } from "../dom.js";
import { badge } from "../pieces.js";
import { _, signed } from "../words.js";
import { stepper } from "./stepper.js";

/** @import { Seat, Table } from "../base/shapes.js" */

const USUAL = [1, 2, 3, 5, 10];
const MOST = 99999;

/** @param {Table} table */
export function adding({ seats }) {
  /** @param {Seat} seat @param {number} place */
  const forSeat = (seat, place) =>
    button([badge(seat), "+"], () => openPoints(seat, place + 1), {
      "data-for": seat.name,
      "aria-label": _("Points for {name}", seat),
    });
  return el("div.adding", seats.map(forSeat));
}

/** @param {Seat} seat @param {number} number Of the seat. */
function openPoints(seat, number) {
  const thrown = theTable().throw?.dice.reduce((sum, { face }) => sum + Number(face), 0);
  openDialog(_("Points for {name}", seat), (/** @type {() => void} */ close) => {
    const add = async (/** @type {number} */ points) => (await play(`add ${points} to ${number}`)) && close();
    /** @param {SubmitEvent} event */
    const onsubmit = (event) => {
      event.preventDefault();
      add(Number(form.elements.points.value));
    };
    const takeAway = () => form.reportValidity() && add(-form.elements.points.value);
    const form = el(
      "form.points",
      { onsubmit },
      stepper({ label: _("Points"), name: "points", value: 1, min: 1, max: MOST, onchange: undefined }),
      el("div.row", button(_("Take away"), takeAway), el("button.primary", _("Add"))),
    );
    const atOnce = [...new Set([...USUAL, thrown ?? 1])].map((points) => button(signed(points), () => add(points)));
    return [el("div.choices.short", atOnce), form];
  });
}
