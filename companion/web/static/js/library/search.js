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
function isCalled({ id, other_names: others }, text) {
  const asked = [...wordsOf(text)];
  return [id, ...others]
    .map((name) => wordsOf(name).join(""))
    .some((name) => asked.every((word) => name.includes(word)));
}

/** @param {Game} game @param {Wishes} wishes */
export const fits = (game, { text, dice, players, kind, minutes, age }) =>
  isCalled(game, text) &&
  (!dice || game.dice <= Number(dice) || !game.throws) &&
  (!players || Number(players) <= game.players[1]) && // Robots make up for too few.
  (!kind || game.kind === kind) &&
  (!minutes || game.minutes <= Number(minutes)) &&
  (!age || game.age <= Number(age));
