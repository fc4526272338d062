// The board on the felt: one view for each kind, drawn for the room that there is.

import { lyingFlat } from "../base/preferences.js";
import { update } from "../base/sketch.js";
import { bettingLayout } from "../boards/betting.js";
import { drawing } from "../boards/drawing.js";
import { fields } from "../boards/fields.js";
import { lanes } from "../boards/lanes.js";
import { ring } from "../boards/ring.js";
import { aboveTheSeats } from "../boards/seat.js";
import { sheet } from "../boards/sheet.js";
import { throws } from "../boards/throws.js";
import { track } from "../boards/track.js";
import { _, percent } from "../words.js";

/** @import { Room, Scene } from "../base/shapes.js" */
/** @import { Sketch } from "../base/sketch.js" */
/** @typedef {((move: string) => unknown) | null} Send */

/** These show the players themselves. @type {Record<string, (scene: Scene, room: Room, send: Send) => Sketch>} */
const WHOLE = { race: lanes, scoresheet: lanes, checklist: sheet, throws };
/** @type {Record<string, (scene: any) => Sketch>} */
const FIGURES = { track, fields, drawing, bettinglayout: bettingLayout };

const stage = /** @type {HTMLElement} */ (document.getElementById("stage"));
const fitsTheScreen = matchMedia("(min-width: 700px) and (min-height: 560px)"); // As in play.css.
const mayLieFlat = document.body.classList.contains("tablet");

/** @type {{ scene: Scene, send: Send, room: Room } | null} */
let shown = null;
/** @type {Record<string, number> | null} */
let chances = null;

/** @returns {Room} */
const measured = () => ({ width: stage.clientWidth, height: fitsTheScreen.matches ? stage.clientHeight : null });

/**
 * @param {Scene} scene
 * @param {Send} send For moves that are made on the board.
 */
export function showStage(scene, send = null) {
  if (scene !== shown?.scene) chances = null;
  // Measuring lays the page out, and the room seldom changes.
  shown = { scene, send, room: shown?.room ?? measured() };
  redrawStage();
}

export function redrawStage() {
  if (shown?.room.width) update(stage, board(shown.scene, shown.room, shown.send));
  if (chances) showChances(chances);
}

export function refitStage() {
  const room = measured();
  if (!shown || (room.width === shown.room.width && room.height === shown.room.height)) return;
  shown.room = room;
  redrawStage();
}

/** @param {Scene} scene @param {Room} room @param {Send} send */
function board(scene, room, send) {
  const [whole, figure] = [WHOLE[scene.board.kind], FIGURES[scene.board.kind]];
  const isFlat = mayLieFlat && lyingFlat.isOn && room.height !== null;
  if (!whole && !figure) return ring(scene, room, isFlat);
  if (isFlat) return ring(scene, room, true, (inner) => whole?.(scene, inner, send) ?? figure(scene));
  return whole?.(scene, room, send) ?? aboveTheSeats(figure(scene), scene, room);
}

/** @param {Record<string, number> | null} shares */
export function showChances(shares) {
  chances = shares;
  for (const label of stage.querySelectorAll(".chance")) {
    const share = shares?.[label.closest("[data-seat]")?.getAttribute("data-seat") ?? ""];
    update(label, share !== undefined && _("{percent} to win", { percent: percent(share) }));
  }
}

new ResizeObserver(refitStage).observe(stage);
addEventListener("resize", refitStage); // It comes first, so that the observer need not change a phone's height.
