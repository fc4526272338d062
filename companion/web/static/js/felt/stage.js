// The board on the felt: one view for each kind, drawn for the room that there is.

import { lyingFlat } from "../base/preferences.js";
import { update } from "../base/sketch.js";
import { textScale } from "../base/text-size.js";
import { bettingLayout } from "../boards/betting.js";
import { cups } from "../boards/cups.js";
import { drawing } from "../boards/drawing.js";
import { fields } from "../boards/fields.js";
import { lanes } from "../boards/lanes.js";
import { placesOnTheRing, ring } from "../boards/ring.js";
import { aboveTheSeats } from "../boards/seat.js";
import { sheet } from "../boards/sheet.js";
import { throws } from "../boards/throws.js";
import { tiles } from "../boards/tiles.js";
import { track } from "../boards/track.js";
import { _, percent } from "../words.js";
import { actOf, isCelebrating, onRepaint, repaint } from "./acts.js";

/** @import { Act, Room, Scene } from "../base/shapes.js" */
/** @import { Sketch } from "../base/sketch.js" */
/** @typedef {((move: string) => unknown) | null} Send */
/** @typedef {{ send?: Send, victory?: () => Sketch }} Parts `send` is for moves that are made on the board. */

/** These show the players themselves. @type {Record<string, (act: Act, room: Room, send: Send) => Sketch>} */
const WHOLE = { race: lanes, scoresheet: lanes, checklist: sheet, throws, cups };
/** @type {Record<string, (scene: any, room: Room, send: Send) => Sketch>} */
const FIGURES = { track, fields, drawing, tiles, bettinglayout: bettingLayout };

const stage = /** @type {HTMLElement} */ (document.getElementById("stage"));
const game = /** @type {HTMLElement} */ (stage.parentElement);
const fitsTheScreen = matchMedia("(min-width: 700px) and (min-height: 560px)"); // As in play.css.
const mayLieFlat = document.body.classList.contains("tablet");

/** @type {{ scene: Scene, parts: Parts, room: Room } | null} */
let shown = null;
/** @type {Record<string, number> | null} */
let chances = null;

onRepaint(draw);

/** @returns {Room} */
const measured = () => ({
  width: stage.clientWidth,
  height: fitsTheScreen.matches ? stage.clientHeight : null,
  text: textScale(),
});

/** @param {Room} room */
const isFlatIn = (room) => mayLieFlat && lyingFlat.isOn && room.height !== null;

/** @param {Scene} scene @param {Parts} parts */
export function showStage(scene, parts = {}) {
  if (scene !== shown?.scene) chances = null;
  if (game.dataset.board !== scene.board.kind) game.dataset.board = scene.board.kind;
  // Measuring lays the page out, and the room seldom changes.
  shown = { scene, parts, room: shown?.room ?? measured() };
  draw();
}

function draw() {
  if (!shown?.room.width) return;
  const { scene, parts, room } = shown;
  const [act, victory] = [actOf(scene), isCelebrating(scene) && parts.victory];
  game.toggleAttribute("data-won", Boolean(victory));
  update(stage, victory ? victory() : board(act, room, parts.send ?? null));
  if (chances) showChances(chances);
}

export function refitStage() {
  const room = measured();
  if (!shown || String(Object.values(room)) === String(Object.values(shown.room))) return;
  shown.room = room;
  repaint();
}

/** @param {Act} act @param {Room} room @param {Send} send */
function board(act, room, send) {
  const [whole, figure] = [WHOLE[act.board.kind], FIGURES[act.board.kind]];
  if (!whole && !figure) return ring(act, room, isFlatIn(room));
  if (isFlatIn(room)) return ring(act, room, true, (inner) => (whole ?? figure)(act, inner, send));
  return whole?.(act, room, send) ?? aboveTheSeats(figure(act, room, send), act, room);
}

/**
 * The way that chips go on the screen, in radians clockwise from the right. It is 0 where they have no arrow.
 * @param {string | null} giver
 * @param {string | null} receiver
 */
export function headingOf(giver, receiver) {
  if (!shown?.room.width || shown.scene.board.kind !== "ring") return 0;
  const { places } = placesOnTheRing(actOf(shown.scene), shown.room, isFlatIn(shown.room), false);
  const [from, to] = [places.get(giver), places.get(receiver)];
  return from && to ? Math.atan2(to.y - from.y, to.x - from.x) : 0;
}

/** @param {Record<string, number> | null} shares */
export function showChances(shares) {
  chances = shares;
  for (const label of stage.querySelectorAll(".chance")) {
    const share = shares?.[label.closest("[data-seat]")?.getAttribute("data-seat") ?? ""];
    update(label, share !== undefined && _("{percent} to win", { percent: percent(share) }));
  }
}

/** A tap on a seat stands for one on the control that picks its player. @param {MouseEvent} event */
function pickTheSeat({ target }) {
  const name = /** @type {Element} */ (target).closest("[data-seat]")?.getAttribute("data-seat");
  const controls = /** @type {HTMLElement[]} */ ([...game.querySelectorAll("#controls [data-for]")]);
  controls.find((control) => control.dataset.for === name)?.click();
}

stage.addEventListener("click", pickTheSeat);
new ResizeObserver(refitStage).observe(stage);
addEventListener("resize", refitStage); // It comes first, so that the observer need not change a phone's height.
