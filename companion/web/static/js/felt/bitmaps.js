// Turns the animals and tokens of a game into bitmaps. A browser lays a drawing out again wherever it paints it.
import { el } from "../dom.js";
import { tokenOf } from "../pieces.js";

const PIXELS = 320; // The largest badge, on a screen of double density.

/** @type {Set<string>} */
const begun = new Set();

/** @param {import("../base/shapes.js").Scene} scene */
export function prepareBitmaps({ seats, board }) {
  for (const { animal } of seats) prepare("animal", animal);
  prepare("token", tokenOf(board.unit));
}

/** The drawing serves until then, and for good if this fails. @param {string} kind @param {string | number} name */
function prepare(kind, name) {
  const drawing = `/static/${kind}s/${name}.svg`;
  if (!begun.has(drawing)) replace(drawing, `span[data-${kind}="${name}"]`).catch(() => begun.delete(drawing));
  begun.add(drawing);
}

/** @param {string} drawing @param {string} selector */
async function replace(drawing, selector) {
  const canvas = el("canvas", { width: PIXELS, height: PIXELS });
  canvas.getContext("2d").drawImage(await loaded(drawing), 0, 0, PIXELS, PIXELS);
  const { src } = await loaded(URL.createObjectURL(await new Promise((resolve) => canvas.toBlob(resolve))));
  document.styleSheets[0].insertRule(`${selector} { background-image: url("${src}") }`);
}

/** @param {string} src @returns {Promise<HTMLImageElement>} */
const loaded = (src) =>
  new Promise((resolve, onerror) => {
    const image = el("img", { src, onload: () => resolve(image), onerror });
  });
