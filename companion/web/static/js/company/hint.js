// A hint: the best move in words, and a light on what makes it.
import { theTable } from "../base/shapes.js";
import { liftTheTapped, tilesIn } from "../boards/tiles.js";
import { on } from "../connection.js";
import { toast } from "../dialog.js";
import { el, fill } from "../dom.js";
import { speakUp } from "../voice/croupier.js";
import { askTheCoach } from "./asking.js";
import { THINKING } from "./thinking.js";

on("table", putOutTheLights);

/** @param {HTMLElement} place It holds the button that asked. */
export async function showHint(place) {
  const button = place.firstElementChild;
  const say = (/** @type {unknown[]} */ ...words) => {
    fill(place, el("p.advice", { tabindex: -1 }, words));
    place.querySelector("p")?.focus({ preventScroll: true }); // The button had the focus.
  };
  const { version } = theTable();
  const isWanted = () => place.isConnected && theTable().version === version;
  const hint = await askTheCoach("/page/hint", { version }, isWanted, () => say(THINKING));
  if (hint?.error) {
    fill(place, button);
    toast(hint.error);
  } else if (hint) {
    say(el("b", hint.headline), hint.why, hint.otherwise && el("b.otherwise", hint.otherwise));
    putOutTheLights();
    for (const control of prepared(hint.move)) control?.setAttribute("data-hinted", "");
    speakUp(hint.headline, hint.otherwise);
  }
}

/** Holds the dice of a keep, so that one tap plays it. Returns what is to be lit. @param {string} move */
function prepared(move) {
  const [verb, ...faces] = move.split(" ");
  if (verb === "roll") return [document.querySelector("#throw")];
  if (theTable().board.kind === "tiles") liftTheTapped();
  if (theTable().board.kind === "tiles")
    return tilesIn(move).map((tile) => document.querySelector(`[data-tile="${tile}"]`));
  /** @type {HTMLElement | null} */ (document.querySelector(`#game [data-bid="${move.split("x")[1]}"]`))?.click();
  if (verb !== "keep") return [document.querySelector(`#game [data-move="${move}"]`)];
  const all = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("#hand .hold")]);
  const dice = [...all];
  const take = (/** @type {string} */ face) => {
    const place = dice.findIndex((die) => die.getAttribute("data-face") === face);
    return place < 0 ? null : dice.splice(place, 1)[0];
  };
  const kept = faces.map(take);
  if (kept.includes(null)) return []; // A die must be turned first, which has a button of its own.
  for (const die of all) if (kept.includes(die) !== (die.getAttribute("aria-pressed") === "true")) die.click();
  return [...kept, document.querySelector('#controls [data-verb="keep"]')];
}

function putOutTheLights() {
  for (const lit of document.querySelectorAll("[data-hinted]")) lit.removeAttribute("data-hinted");
}
