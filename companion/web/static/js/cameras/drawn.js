// The dice, drawn where they lie, for a screen that is not shown the camera's picture.
import { fill, svg } from "../dom.js";
import { _ } from "../words.js";

/** @import { Die } from "./sight.js" */

const SMALLEST = 1 / 7; // Of the view's width, so that a die can be read in a small view.

/** Places in a grid of three by three, in reading order. @type {Record<string, number[]>} */
const PIPS = { ".": [4], 1: [4], 2: [2, 6], 3: [2, 4, 6], 4: [0, 2, 6, 8], 5: [0, 2, 4, 6, 8], 6: [0, 2, 3, 5, 6, 8] };

export function drawnTable() {
  const felt = svg("svg.drawn-table", { role: "img", "aria-label": _("Where the dice lie") });
  /** @param {Die[]} dice @param {number[]} box Left, top, width and height. */
  const show = (dice, box) => {
    felt.setAttribute("viewBox", box.join(" "));
    fill(
      felt,
      dice.map((die) => drawn(die, Math.max(die.size, Math.min(SMALLEST * box[2], ...gapsBetween(dice))))),
    );
  };
  return { felt, show };
}

/** The widest that each two dice could be drawn without overlapping. @param {Die[]} dice */
const gapsBetween = (dice) =>
  dice.flatMap((die, place) =>
    dice.slice(0, place).map(({ x, y }) => Math.max(Math.abs(x - die.x), Math.abs(y - die.y))),
  );

/** @param {Die} die @param {number} edge */
function drawn({ face, x, y, doubtful, leaning, unknown }, edge) {
  const shown = doubtful || leaning || unknown ? "?" : face;
  const pip = (/** @type {number} */ at) =>
    svg("circle", { cx: 5 * (at % 3) - 5, cy: 5 * Math.floor(at / 3) - 5, r: 2 });
  return svg(
    "g",
    { class: shown === "?" && "doubtful", transform: `translate(${x} ${y}) scale(${edge / 20})` },
    svg("rect", { x: -10, y: -10, width: 20, height: 20, rx: 4 }),
    PIPS[shown]?.map(pip) ?? svg("text", { y: 5.5 }, shown),
  );
}
