// Which games fit what a family asks for.

/**
 * @typedef {object} Game
 * @property {string} id
 * @property {string} name
 * @property {string[]} other_names
 * @property {string} kind
 * @property {number} dice
 * @property {number[]} players
 * @property {number | null} throws Null if it has no end.
 * @property {string} fun
 * @property {number} minutes
 * @property {number} age
 * @property {boolean} is_a_favourite
 * @property {{ name: string, options: object }[]} presets
 */
/** @typedef {Record<"text" | "dice" | "players" | "kind" | "minutes" | "age", string>} Wishes */

/** Without accents, case or punctuation. @param {string} text */
const wordsOf = (text) =>
  text
    .normalize("NFD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .replace(/ø/g, "o")
    .replace(/æ/g, "a")
    .match(/[\p{L}\p{N}]+/gu) ?? [];

/** "10000" finds "10 000", and "mitten vänster" finds "Vänster, mitten, höger". @param {Game} game @param {string} text */
const isCalled = ({ id, other_names: others }, text) => [id, ...others].some((name) => answersTo(name, text));

/** @param {string} name @param {string} text */
const answersTo = (name, text) => [...wordsOf(text)].every((word) => wordsOf(name).join("").includes(word));

/** The game, set to the rules of the name that was searched for if only a preset has it. @param {Game} game @param {string} text */
export function asCalled(game, text) {
  const named = game.presets.find(({ name }) => game.other_names.includes(name) && answersTo(name, text));
  const isItsOwnName = [game.id, game.name].some((name) => answersTo(name, text));
  return named && !isItsOwnName ? { ...game, settings: named.options } : game;
}

/** @param {Game} game @param {Wishes} wishes */
export const fits = (game, { text, dice, players, kind, minutes, age }) =>
  isCalled(game, text) &&
  (!dice || game.dice <= Number(dice) || !game.throws) &&
  (!players || Number(players) <= game.players[1]) && // Robots make up for too few.
  (!kind || game.kind === kind) &&
  (!minutes || game.minutes <= Number(minutes)) &&
  (!age || game.age <= Number(age));
