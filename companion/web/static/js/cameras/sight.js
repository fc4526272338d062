// The dice that the camera sees, shown to somebody who is aiming it.
import { el, fill, svg } from "../dom.js";
import { die } from "../pieces.js";
import { request } from "../requests.js";

/** @typedef {{ face: number | string, x: number, y: number, size: number, doubtful: boolean, leaning: boolean, unknown: boolean }} Die */
/** @typedef {{ dice: Die[], size: number[] | null, advice: string[], is_ready: boolean } & Situation} Sight */
/** @typedef {{ secret: boolean, paused: boolean, is_playing: boolean, is_a_phone: boolean, refereed: number }} Situation */

const LOOK_MS = 400;

/** @param {number} ms */
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * Shows what is seen for as long as the element is on the page. A game's reads come first once it is ready.
 * @param {Element} element
 * @param {(sight: Sight) => void} show
 */
export async function keepLooking(element, show) {
  let isAimed = false;
  let refereedAtFirst;
  for (await sleep(0); element.isConnected; await sleep(LOOK_MS)) {
    /** @type {(Sight & { error?: string }) | null} */
    const sight = document.hidden ? null : await request("/page/camera/look", { is_aimed: isAimed });
    if (!sight || sight.error) continue;
    refereedAtFirst ??= sight.refereed;
    isAimed = isAimed || sight.is_ready || sight.refereed > refereedAtFirst;
    show(sight);
  }
}

/** A row of large dice, which is drawn anew only when they change. */
export function faces() {
  const row = el("div.faces");
  /** @param {{ face: number | string, doubtful?: boolean, leaning?: boolean }[]} dice */
  const show = (dice) => {
    const shown = dice.map(({ face, doubtful, leaning }) => (doubtful || leaning ? "?" : face)).sort();
    if (row.dataset.faces !== shown.join(" ")) fill(row, shown.map(die));
    row.dataset.faces = shown.join(" ");
  };
  return { row, show };
}

/** @param {Die} die */
export const mark = ({ face, x, y, size, doubtful, leaning, unknown }) =>
  svg(
    "g",
    { class: (doubtful || leaning) && "doubtful", transform: `translate(${x} ${y}) scale(${size / 20})` },
    svg("circle", { r: 17 }),
    svg("text", { x: 19, y: -10 }, leaning || unknown ? "?" : doubtful ? `${face}?` : face),
  );

/**
 * Changes a text only if it differs, since a screen reader says it again each time.
 * @param {Element} element
 * @param {string} text
 */
export function say(element, text) {
  if (element.textContent !== text) element.textContent = text;
}
