// The ways to the coach. The rest of it is fetched when somebody first asks.

import { theCompany, theTable } from "../base/shapes.js";
import { toast } from "../dialog.js";
import { button, el, icon } from "../dom.js";
import { _ } from "../words.js";

/** @import { Table } from "../base/shapes.js" */

/** @param {Table} table */
export function hintButton({ prompt, has_an_end: hasAnEnd }) {
  if (!hasAnEnd || !prompt?.has_a_choice || !theCompany()?.coached.includes(prompt.player)) return null;
  const show = () => import("./hint.js").then(({ showHint }) => showHint(place), unreachable);
  const place = el("div.coach", { "aria-live": "polite" }, button([icon("bulb"), _("Hint")], show, { id: "hint" }));
  return place;
}

/** @param {Table} table */
export function reviewButton({ winners, version, has_an_end: hasAnEnd }) {
  const isCurrent = () => theTable().version === version;
  const open = () =>
    import("./review.js").then(({ openReview }) => openReview("/page/review", { version }, isCurrent), unreachable);
  return hasAnEnd && winners.length > 0 && theCompany()?.coached.length
    ? button([icon("bulb"), _("Luck and skill")], open)
    : null;
}

const unreachable = () => toast(_("No answer from Dice Companion. Check the Wi-Fi."));
