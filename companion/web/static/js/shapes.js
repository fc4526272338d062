// What the server sends, as far as the checked scripts use it.
import { now } from "./connection.js";

/** @typedef {number | string} Face */
/** @typedef {{ name: string, colour: number }} Seat */
/** @typedef {{ move: string, label: string, worth: number | null }} Choice */
/** @typedef {{ player: string, question: string, offers: { kind: string }[], aside: number[] }} Prompt */
/**
 * @typedef {object} Call A move, and what came of it.
 * @property {number} number
 * @property {number} version
 * @property {string} text
 * @property {string} source
 * @property {string} player
 * @property {string} sentence
 * @property {Face[] | null} faces
 * @property {Choice[]} other_choices
 * @property {object[]} events
 */
/**
 * @typedef {object} Table
 * @property {string | null} game
 * @property {number} number
 * @property {number} version
 * @property {string} change
 * @property {Prompt | null} prompt
 * @property {number} moves
 * @property {number} undone
 * @property {Seat[]} seats
 * @property {Call[]} log
 * @property {object[]} events
 * @property {{ headline: string, settlement: string[] } | null} mended
 */

/** @typedef {{ source: string, must_ask: boolean, is_a_phone: boolean, fault: string | null, remark: string | null }} Camera */

/** @returns {Camera} */
export const theCamera = () => /** @type {any} */ (now.live).camera;

/** @returns {Table} */
export const theTable = () => /** @type {any} */ (now.table);
