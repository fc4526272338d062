// A throw that was half typed when the table moved on. Its last dice must not begin the next player's.
import { tag } from "../base/sketch.js";
import { _ } from "../words.js";

/** @import { Table } from "../base/shapes.js" */

/** The table that the controls were last drawn for. @type {Table | null} */
let drawnFor = null;
let isOvertaken = false;

/** Must come before the controls are drawn anew. @param {Table} table */
export function noteOvertaking(table) {
  if (table.number !== drawnFor?.number) isOvertaken = false;
  else if (table.version !== drawnFor.version && document.querySelector("#controls .half-typed")) isOvertaken = true;
  drawnFor = table;
}

/**
 * What stands in place of the pad's slots until somebody means to type the new throw, or else null.
 * @param {() => void} redraw
 */
export function overtakenSign(redraw) {
  const onclick = () => {
    isOvertaken = false;
    redraw();
  };
  if (!isOvertaken) return null;
  return tag(
    "div.overtaken",
    tag("small", { role: "status" }, _("The game moved on while you were typing.")),
    tag("button", { type: "button", onclick }, _("Type the new throw")),
  );
}
