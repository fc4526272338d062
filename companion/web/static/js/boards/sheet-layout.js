// Fits a score sheet to the felt: in as few blocks as leave each box large enough for a finger.
import { range } from "../dom.js";
import { widthInEms } from "../felt/names.js";

/** @import { Room, Seat } from "../base/shapes.js" */
/** @import { Row } from "./sheet.js" */

// In pixels, at the least.
export const HEADING = 46;
const [BOX, SUM, LABEL, CURRENT, OTHER, GAP] = [48, 36, 64, 50, 30, 8];
const WIDEST_FOR_A_NAME = 68;

/** In the smallest letters of sheet.css. @param {string} name */
export const roomForTheName = (name) => Math.ceil(9 * widthInEms(name)) + 4;

/** @param {Row[]} rows */
const heightOf = (rows) => rows.reduce((sum, { kind }) => sum + (kind === "box-row" ? BOX : SUM), HEADING);

/**
 * @param {Row[]} rows
 * @param {number} upper How many boxes the upper section has.
 * @param {Seat[]} seats
 * @param {Room} room
 */
export function layOut(rows, upper, seats, { width, height, text }) {
  // Large letters are a narrower sheet, enlarged. It scrolls, rather than shrink to fit.
  const small = fitted(rows, upper, seats, width / text, text > 1 ? null : height);
  return { ...small, label: small.label * text, other: small.other * text, row: small.row * text, em: small.em * text };
}

/**
 * @param {Row[]} rows
 * @param {number} upper
 * @param {Seat[]} seats
 * @param {number} width
 * @param {number | null} height
 */
function fitted(rows, upper, seats, width, height) {
  const players = seats.length;
  const names = seats.map(({ name }) => roomForTheName(name));
  const narrowest = Math.max(OTHER, ...names.filter((room) => room <= WIDEST_FOR_A_NAME));
  const current = Math.max(CURRENT, narrowest);
  const lower = rows.findIndex(({ kind }, place) => place >= upper && kind === "box-row");
  const ways = [
    [rows],
    ...(upper ? [[rows.slice(0, lower), rows.slice(lower)]] : []),
    ...[2, 3, 4].map((count) => evenly(rows, count)),
  ];
  const layouts = ways.map((blocks) => {
    const block = (width - GAP * (blocks.length + 1)) / blocks.length;
    const columns = Math.max(2, 1 + Math.floor((block - LABEL - current) / narrowest));
    const tabs = columns < players ? (BOX + 4) * Math.ceil((players * (BOX + 2)) / (width - 2 * GAP)) : 0;
    const spare = height ? (height - GAP - tabs) / Math.max(...blocks.map(heightOf)) : 1;
    return { blocks, block, columns: Math.min(columns, players), spare };
  });
  const { blocks, block, columns, spare } = layouts.find(({ spare }) => spare >= 1) ?? layouts[layouts.length - 1];
  const label = Math.max(
    LABEL,
    Math.min(0.38 * block, block - current - (columns - 1) * Math.max(narrowest, OTHER + 12)),
  );
  const other = Math.min((block - label) / columns, columns > 1 ? (block - label - CURRENT) / (columns - 1) : block);
  const row = BOX * Math.max(1, Math.min(spare, 1.8));
  return { blocks, columns, label, other, row, em: Math.min(row / 2.5, other / 2.15) };
}

/** @param {Row[]} rows @param {number} count */
function evenly(rows, count) {
  const each = Math.ceil(rows.length / count);
  return range(Math.ceil(rows.length / each)).map((block) => rows.slice(block * each, (block + 1) * each));
}
