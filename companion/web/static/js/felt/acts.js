// Which act of a move the felt shows. A round's win comes before the next deal, and a game's win before the table.

/** @import { Act, Scene, Seat } from "../base/shapes.js" */

export const BOX = "#box"; // Where the chips lie that are not in play.
const ROUND_WON_MS = 6000;

/** @type {(() => void)[]} */
const painters = [];
let shown = { version: -1, stage: 0 };
let timer = 0;
let looksAtTheTable = false;

/** @param {() => void} paint Draws a part of the felt again. */
export const onRepaint = (paint) => painters.push(paint);

export function repaint() {
  for (const paint of painters) paint();
}

/** @param {number} stage */
export function turnTo(stage) {
  clearTimeout(timer);
  shown.stage = stage;
  repaint();
}

/** Whoever begins to enter the next round's throw must see whose it is. @param {Scene} scene */
export function goOnToTheDeal({ payments }) {
  if (payments.stages.length > 1 && shown.stage === 0) turnTo(1);
}

/** @param {Scene} scene */
export const isCelebrating = ({ outcome, winners }) => Boolean(outcome) && winners.length > 0 && !looksAtTheTable;

export function toggleTheCelebration() {
  looksAtTheTable = !looksAtTheTable;
  repaint();
}

/** The scene with the seats, the pot and the transfers of the stage that is due. @template {Scene} S @param {S} scene @returns {S & Act} */
export function actOf(scene) {
  const { stages, version, move } = scene.payments;
  looksAtTheTable &&= scene.over;
  if (version !== shown.version) {
    clearTimeout(timer);
    shown = { version, stage: 0 };
    if (stages.length > 1) timer = setTimeout(() => turnTo(1), ROUND_WON_MS);
  }
  if (!stages[shown.stage]) return { ...scene, transfers: [] };
  const { transfers, seats, pot, round_winner: roundWinner } = stages[shown.stage];
  const atTheWin = roundWinner && { turn: roundWinner, dice: 0 };
  const seated = seats.map(({ name, score }) => ({ ...seatOf(name, scene), score }));
  return {
    ...scene,
    ...atTheWin,
    seats: seated,
    pot,
    transfers,
    roundWinner,
    isDealing: shown.stage > 0 || move === 0,
  };
}

/** Whoever has left keeps their seat until their chips have moved. @param {string} name @param {Scene} scene */
function seatOf(name, { seats, cast }) {
  const gone = { ...cast.find((each) => each.name === name), hasLeft: true, out: true, marks: {} };
  return seats.find((seat) => seat.name === name) ?? /** @type {Seat} */ (gone);
}
