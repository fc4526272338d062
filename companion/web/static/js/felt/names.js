// A name is never cut. It shrinks to the room that its styles give it, and then takes more lines.
import { remembered, tag } from "../base/sketch.js";

const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
ruler.font = `800 100px ${getComputedStyle(document.body).fontFamily}`;

/** "Mamma" is twice as wide as "Lilli". */
export const widthInEms = remembered((/** @type {string} */ text) => ruler.measureText(text).width / 97);

/** @param {string} name */
export const fittedName = (name) => tag("bdi.name.fitted", { "--ems": widthInEms(name) }, name);
