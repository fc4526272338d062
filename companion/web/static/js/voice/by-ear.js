// Playing by ear: the voice's switch, and keys and taps that need no sight of the screen.

import { voice } from "../base/preferences.js";
import { theTable } from "../base/shapes.js";
import { _ } from "../words.js";
import { callThePosition, speakUp } from "./croupier.js";
import { canSpeak, interrupt, speak } from "./speech.js";

/** @type {Record<string, number>} */
const STEPS = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 };

const game = /** @type {HTMLElement} */ (document.getElementById("game"));

/** @param {HTMLElement} control */
export function setUpVoice(control) {
  const show = () => control.setAttribute("aria-pressed", String(voice.isOn));
  control.hidden = !canSpeak;
  control.addEventListener("click", () => {
    voice.toggle();
    show();
    interrupt();
    if (theTable().game) speakUp(...theTable().voice.position.slice(0, 2));
    else speakUp(_("The voice is on."));
  });
  show();
  // iOS allows speech only after something has been said within a tap.
  if (voice.isOn) addEventListener("click", () => speak([{ text: "" }]), { once: true });
  document.getElementById("turn")?.addEventListener("click", () => callThePosition(theTable()));
  addEventListener("keydown", onKey);
  addEventListener("keyup", ({ key }) => key === "Tab" && sayWhatHasTheFocus());
  addEventListener("announcement", (event) => speakUp(.../** @type {CustomEvent} */ (event).detail));
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const isElsewhere = game.hidden || document.querySelector("dialog[open], input:focus, select:focus");
  if (isElsewhere || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "?") callThePosition(theTable());
  const choices = /** @type {HTMLElement[]} */ ([...game.querySelectorAll("[data-verb]:enabled")]);
  if (!(event.key in STEPS) || !choices.length) return;
  event.preventDefault();
  const [at, step] = [choices.indexOf(/** @type {HTMLElement} */ (document.activeElement)), STEPS[event.key]];
  choices[(Math.max(at, step > 0 ? -1 : 0) + step + choices.length) % choices.length].focus();
  sayWhatHasTheFocus();
}

function sayWhatHasTheFocus() {
  const control = /** @type {HTMLElement | null} */ (document.querySelector(":focus"));
  if (!control) return;
  interrupt();
  speakUp(nameOf(control));
}

/** Its label, or else those of its parts. @param {Node} node @returns {string} */
const nameOf = (node) =>
  node instanceof Element
    ? (node.getAttribute("aria-label") ?? [...node.childNodes].map(nameOf).join(" ").trim())
    : (node.textContent ?? "");
