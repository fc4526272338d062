// The dice that the camera asks about, each cut out large, with what was read on it.
import { el, svg } from "../dom.js";
import { labelled } from "../pieces.js";
import { _ } from "../words.js";

/** @import { Die } from "../cameras/sight.js" */

/** In the order of the pad's slots. @param {{ throw: number, dice: Die[] }} seen */
export function crops({ throw: number, dice }) {
  /** @param {Die} die @param {number} place */
  const crop = (die, place) => {
    const isUnsure = die.doubtful || die.leaning;
    const read = die.leaning || die.unknown ? "?" : `${die.face}${isUnsure ? "?" : ""}`;
    const href = `/page/camera/asked/${place}?throw=${number}&x=${die.x}`; // Another die, another address.
    return el(
      "span.crop",
      { class: isUnsure && "doubtful", ...labelled(_("Die {number}: {face}", { number: place + 1, face: read })) },
      svg("svg", { viewBox: "0 0 1 1", "aria-hidden": "true" }, svg("image", { href, width: 1, height: 1 })),
      el("b", read),
    );
  };
  return el("div.in-hand", dice.map(crop));
}
