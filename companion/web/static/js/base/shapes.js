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
 * @property {boolean} [hasLeft]
 * @property {number[]} [hand]
 * @property {number} place
 * @property {number} rounds_won
 * @property {Record<string, number>} marks
 * @property {string | null} note
 * @property {{ upper: number, ahead: number, bonus: number | null, rest: number }} sums Of a checklist.
 */
/** @typedef {Character & Standing} Seat */
/** @typedef {{ giver: string | null, receiver: string | null, amount: number }} Transfer A name of null is the pot. */
/** @typedef {{ transfers: Transfer[], seats: { name: string, score: number }[], pot: number, round_winner: string | null }} Stage */
/** @typedef {{ stages: Stage[], version: number, move: number | null }} Payments With no move, they put something right. */
/** @typedef {Transfer & { kind: string, player: string, sentence: string, reason: string | null }} GameEvent */
/** @typedef {number | "left" | "pot" | "right" | "wild" | "bust" | "scores" | "idle"} Effect */
/** @typedef {{ face: Face, effect: Effect | null, to?: string | null }} ThrownDie */
/** @typedef {{ number: number, player: string, aside: number[], dice: ThrownDie[], to_come: number, throws_left: number | null, uncovered?: boolean }} Throw */
/** @typedef {{ kind: string, unit: string, pot: boolean, faces: Record<number, Effect>, boxes: { id: string, label: string }[], upper: number, rest: string | null, letters: boolean, ahead: string, mark?: string | null, count: number }} Board */
/** @typedef {{ label: string, by_keep: Record<string, number>, why_no_stop: string | null }} Risk */
/** @typedef {{ width: number, height: number | null, text: number }} Room In pixels, and the scale of the letters. On a page that scrolls, any height will do. */
/** @typedef {{ move: string, label: string, worth: number | null, dice?: number[], player?: string }} Choice */
/** @typedef {{ player: string, dice: number[], times: number | null, counting: number[] }} Claim */
/** @typedef {{ player: string, question: string, offers: { kind: string, choices?: Choice[], uncovered?: boolean, ends_the_game?: boolean }[], aside: number[], secret: boolean, open_seats: boolean, takes_points: boolean, has_a_choice: boolean, risk: Risk | null }} Prompt */
/**
 * @typedef {object} Call A move, and what came of it.
 * @property {number} number
 * @property {number} version
 * @property {string} text
 * @property {string} source
 * @property {string} player
 * @property {string} mover
 * @property {string} sentence
 * @property {Face[] | null} faces
 * @property {boolean} uncovered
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
 * @property {Claim | null} claim
 * @property {string[]} [terms]
 * @property {Record<string, any>} options
 * @property {Record<number, number>} marks
 * @property {{ round: number, gains: (number | null)[] }[]} sheet
 * @property {Throw | null} throw
 * @property {Payments} payments
 * @property {Character[]} cast All who have sat in the game.
 * @property {Outcome | null} [outcome]
 * @property {{ headline: string, settlement: string[] } | null} [mended]
 * @property {{ kind: "win" | "cheer" | "bust", text: string } | null} [moment]
 * @property {string[]} winners
 * @property {Prompt | null} prompt
 * @property {Call[]} log
 */
/** @typedef {{ verdict: string, reason: string, losers: string[] }} Outcome */
/** @typedef {Scene & { transfers: Transfer[], roundWinner?: string | null, isDealing?: boolean }} Act A scene as it is shown now. */
/** @typedef {{ calls: { number: number, move: string[], results: string[] }[], next: string[], position: string[], scores: string[] }} Voice */
/** @typedef {{ kind: string, amount?: number }} Moment Something that the last change brought. */
/** @typedef {Scene & Progress} Table */
/**
 * @typedef {object} Progress
 * @property {string | null} game
 * @property {number} number
 * @property {number} version
 * @property {string} change
 * @property {Moment[]} moments
 * @property {number} moves
 * @property {number} undone
 * @property {string} name
 * @property {string[]} players
 * @property {boolean} has_an_end
 * @property {boolean} adds_up
 * @property {GameEvent[]} events
 * @property {string | null} need
 * @property {{ player: string, dice: number[] } | null} to_add_up
 * @property {Voice} voice
 */

/** @typedef {{ source: string, must_ask: boolean, is_a_phone: boolean, secret: boolean, fault: string | null, remark: string | null }} Camera */

/** @returns {Camera} */
export const theCamera = () => /** @type {any} */ (now.live).camera;

/** @returns {{ coached: string[], counting: string[], counted: number | null, real_dice: boolean, calls_for_dice: number | null } | undefined} */
export const theCompany = () => /** @type {any} */ (now.live)?.company;

/** @returns {Table} */
export const theTable = () => /** @type {any} */ (now.table);
