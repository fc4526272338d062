// The pad beside a camera: folded away, unless it is asked for or the camera has a fault.
import { now } from "../connection.js";
import { el } from "../dom.js";
import { _ } from "../words.js";

let isAskedFor = false;

/** @param {import("../base/sketch.js").Sketch} pad */
export function foldedAway(pad) {
  const onclick = () => {
    isAskedFor = !fold.open;
  };
  const fold = el("details.typing", { open: isAskedFor }, el("summary.button", { onclick }, _("Type the dice")), pad);
  return fold;
}

/** The same pad stays on the page, so that a half-typed throw outlasts the camera's going and coming. */
export function unfoldForAFault() {
  const fold = document.querySelector("details.typing");
  const handle = fold?.querySelector("summary");
  const isFaulty = Boolean(/** @type {any} */ (now.live).camera.fault);
  if (!fold || !handle || handle.hidden === isFaulty) return;
  const isHalfTyped = fold.querySelector(".slot .die:not(.blank)") !== null;
  handle.hidden = isFaulty;
  fold.toggleAttribute("open", isFaulty || isHalfTyped || isAskedFor);
}
