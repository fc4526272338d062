// The dice that the camera asks about, each cut out large, with what was read on it.
import { el, svg } from "../dom.js";
import { labelled } from "../pieces.js";
import { _ } from "../words.js";

/** @import { Die } from "../cameras/sight.js" */

const REACH = 0.85; // From a die's centre, in edges.

/** In the order of the pad's slots. @param {{ throw: number, box: number[], dice: Die[] }} seen */
export function crops({ throw: number, box: [x, y, width, height], dice }) {
  const href = `/page/camera/asked?throw=${number}&dice=${dice.map(({ x }) => x)}`;
  /** @param {Die} die @param {number} place */
  const crop = (die, place) => {
    const reach = REACH * die.size;
    const isUnsure = die.doubtful || die.leaning;
    const read = die.leaning || die.unknown ? "?" : `${die.face}${isUnsure ? "?" : ""}`;
    const view = { viewBox: `${die.x - reach} ${die.y - reach} ${2 * reach} ${2 * reach}`, "aria-hidden": "true" };
    return el(
      "span.crop",
      { class: isUnsure && "doubtful", ...labelled(_("Die {number}: {face}", { number: place + 1, face: read })) },
      svg("svg", view, svg("image", { href, x, y, width, height, preserveAspectRatio: "none" })),
      el("b", read),
    );
  };
  return el("div.in-hand", dice.map(crop));
}
