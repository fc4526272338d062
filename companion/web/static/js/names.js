// A name is never cut. It shrinks to the room that its styles give it, and then takes more lines.
import { el } from "./dom.js";

const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
ruler.font = `800 100px ${getComputedStyle(document.body).fontFamily}`;

/** "Mamma" is twice as wide as "Lilli". @param {string} text */
export const widthInEms = (text) => ruler.measureText(text).width / 97;

/** @param {string} name */
export const fittedName = (name) => el("bdi.name.fitted", { "--ems": widthInEms(name) }, name);
