// What the server sends, as far as the checked scripts use it.
import { now } from "../connection.js";

/** @typedef {number | string} Face */
/** @typedef {{ name: string, colour: number, animal: number, robot?: string }} Character A robot has its level. */
/**
 * @typedef {object} Standing
 * @property {number} score
 * @property {boolean} playing
 * @property {boolean} out
 * @property {boolean} leads
 * @property {number} rounds_won
 * @property {Record<string, number>} marks
 * @property {string | null} note
 * @property {{ upper: number, ahead: number, bonus: number | null, rest: number }} sums Of a checklist.
 */
/** @typedef {Character & Standing} Seat */
/** @typedef {{ giver: string | null, receiver: string | null, amount: number }} Transfer A name of null is the pot. */
/** @typedef {Transfer & { kind: string, player: string, sentence: string, reason: string | null }} GameEvent */
/** @typedef {number | "left" | "pot" | "right" | "bust" | "scores" | "idle"} Effect */
/** @typedef {{ face: Face, effect: Effect | null, to?: string | null }} ThrownDie */
/** @typedef {{ number: number, player: string, aside: number[], dice: ThrownDie[], to_come: number, throws_left: number | null }} Throw */
/** @typedef {{ kind: string, unit: string, pot: boolean, faces: Record<number, Effect>, boxes: { id: string, label: string }[], upper: number, rest: string | null }} Board */
/** @typedef {{ label: string, by_keep: Record<string, number>, why_no_stop: string | null }} Risk */
/** @typedef {{ width: number, height: number | null }} Room In pixels. On a page that scrolls, any height will do. */
/** @typedef {{ move: string, label: string, worth: number | null }} Choice */
/** @typedef {{ player: string, question: string, offers: { kind: string, choices?: Choice[], uncovered?: boolean }[], aside: number[], secret: boolean, has_a_choice: boolean, risk: Risk | null }} Prompt */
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
 * @property {GameEvent[]} events
 */
/**
 * @typedef {object} Scene What lies on the felt, live or replayed.
 * @property {Board} board
 * @property {Seat[]} seats
 * @property {string | null} turn
 * @property {boolean} over
 * @property {number} dice
 * @property {number} pot
 * @property {number} round
 * @property {number | null} last_round
 * @property {number | null} goal
 * @property {number} stake
 * @property {string | null} aim
 * @property {string | null} note
 * @property {string[]} [terms]
 * @property {Record<string, any>} options
 * @property {Record<number, number>} marks
 * @property {{ round: number, gains: (number | null)[] }[]} sheet
 * @property {Throw | null} throw
 * @property {Transfer[]} transfers
 * @property {Prompt | null} prompt
 * @property {Call[]} log
 */
/** @typedef {Scene & Progress} Table */
/**
 * @typedef {object} Progress
 * @property {string | null} game
 * @property {number} number
 * @property {number} version
 * @property {string} change
 * @property {number} moves
 * @property {number} undone
 * @property {GameEvent[]} events
 * @property {string[]} winners
 * @property {string | null} need
 * @property {{ kind: "win" | "cheer" | "bust", text: string } | null} moment
 * @property {{ verdict: string, reason: string, losers: string[] } | null} outcome
 * @property {{ headline: string, settlement: string[] } | null} mended
 */

/** @typedef {{ source: string, must_ask: boolean, is_a_phone: boolean, fault: string | null, remark: string | null }} Camera */

/** @returns {Camera} */
export const theCamera = () => /** @type {any} */ (now.live).camera;

/** @returns {{ coached: string[], real_dice: boolean, calls_for_dice: number | null } | undefined} */
export const theCompany = () => /** @type {any} */ (now.live)?.company;

/** @returns {Table} */
export const theTable = () => /** @type {any} */ (now.table);
