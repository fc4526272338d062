// Turns the players' animals into bitmaps. A browser lays a drawing out again for each badge that it paints.
import { el } from "./dom.js";

const PIXELS = 320; // The largest badge, on a screen of double density.

/** @type {Set<number>} */
const begun = new Set();

/** The drawings serve until then, and for good if this fails. @param {{ animal: number }[]} seats */
export function preparePortraits(seats) {
  for (const { animal } of seats) {
    if (!begun.has(animal)) replaceDrawing(animal).catch(() => begun.delete(animal));
    begun.add(animal);
  }
}

/** @param {number} animal */
async function replaceDrawing(animal) {
  const canvas = el("canvas", { width: PIXELS, height: PIXELS });
  canvas.getContext("2d").drawImage(await loaded(`/static/animals/${animal}.svg`), 0, 0, PIXELS, PIXELS);
  const { src } = await loaded(URL.createObjectURL(await new Promise((resolve) => canvas.toBlob(resolve))));
  document.styleSheets[0].insertRule(`.avatar[data-animal="${animal}"] { background-image: url("${src}") }`);
}

/** @param {string} src @returns {Promise<HTMLImageElement>} */
const loaded = (src) =>
  new Promise((resolve, onerror) => {
    const image = el("img", { src, onload: () => resolve(image), onerror });
  });
