// Whose move it is at a table with robots.
import { theCompany } from "../base/shapes.js";
import { _ } from "../words.js";

/** @import { Table } from "../base/shapes.js" */

/** @param {Table} table */
export const isARobotsTurn = ({ seats, turn }) => seats.some(({ name, robot }) => robot && name === turn);

/** And not a person who throws for it. @param {Table} table */
export function awaitsARobot(table) {
  const { prompt, version } = table;
  if (!prompt || !isARobotsTurn(table)) return false;
  const company = theCompany();
  const isThrown = company?.real_dice && prompt.offers.some(({ kind, uncovered }) => kind === "throwing" && !uncovered);
  return !(isThrown && (!prompt.has_a_choice || company.calls_for_dice === version));
}

/** @param {Table} table */
export function taskAt(table) {
  if (!isARobotsTurn(table)) return table.prompt?.question;
  return awaitsARobot(table) ? _("The robot is playing") : _("Throw for the robot");
}
