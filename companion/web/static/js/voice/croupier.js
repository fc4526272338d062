// Calls the game: the dice, what they did, and whose turn it is.

import { isARobotsTurn, taskAt } from "../company/robots.js";
import { _, percent } from "../words.js";
import { interrupt, speak, write } from "./speech.js";

/** @import { Table } from "../base/shapes.js" */
/** @import { Phrase } from "./speech.js" */

const FACES = [_("one"), _("two"), _("three"), _("four"), _("five"), _("six")];
const MOST_NOTES = 2;

/** @param {(string | null | undefined | false)[]} texts @returns {Phrase[]} */
const phrased = (texts, matters = false) => texts.flatMap((text) => (text ? [{ text, matters }] : []));
const textsOf = (/** @type {Phrase[]} */ phrases) => phrases.map(({ text }) => text);

/**
 * Calls what has happened since `before`. It never lags by more than a move: further behind, it gives the scores.
 * @param {Table} table
 * @param {Table} before
 * @param {boolean} wasAway
 */
export function callOut(table, before, wasAway) {
  const calls = table.voice.calls.filter(({ number }) => number > before.moves);
  const isSameGame = table.number === before.number;
  const followsOn = isSameGame && !wasAway && table.change === "move" && calls.length === table.moves - before.moves;
  const owed = interrupt();
  const hasLostTrack = followsOn ? owed.some(({ isLate }) => isLate) : isSameGame && (wasAway || owed.length > 0);
  const scores = phrased(hasLostTrack || (table.over && table.board.unit === "points") ? table.voice.scores : [], true);
  const happened = followsOn
    ? calls.flatMap(({ move, results }) => [...phrased(move), ...phrased(results, true)])
    : phrased([!isSameGame && table.name, table.mended?.headline, ...(table.mended?.settlement ?? [])], true);
  const exclaimed = followsOn && table.moment?.kind !== "win" && table.moment?.text;
  if (exclaimed && !textsOf(happened).includes(exclaimed)) happened.splice(1, 0, { text: exclaimed });
  const next = phrased(whatNow(table, followsOn ? before : null));
  write(textsOf([...happened, ...next, ...scores]));
  const late = (/** @type {Phrase[]} */ phrases) => phrases.map((phrase) => ({ ...phrase, isLate: true }));
  if (hasLostTrack && followsOn) speak([...happened.filter(({ matters }) => !matters), ...next, ...late(scores)], true);
  else speak([...(followsOn ? late(owed) : []), ...happened, ...next, ...scores], owed.length > 0);
}

/** @param {Table} table @param {Table | null} before What was said then is not said again. */
function whatNow(table, before) {
  const [first, ...rest] = table.voice.next;
  if (table.over) return table.voice.next;
  const isNewTurn = table.turn !== before?.turn;
  const noteOf = (/** @type {string} */ name) => before?.seats.find((seat) => seat.name === name)?.note;
  const notes = table.seats.filter(({ name, note }) => note && (before ? note !== noteOf(name) : name === table.turn));
  return [
    ...notes.slice(0, MOST_NOTES).map(({ name, note }) => `${name}: ${note}`),
    table.note !== before?.note && table.note,
    ...(isARobotsTurn(table) ? [isNewTurn && first, isNewTurn && taskAt(table)] : [first, ...rest]),
    (isNewTurn || table.need !== before?.need) && table.need,
  ];
}

/** All that there is to know, for whoever has lost track. @param {Table} table */
export function callThePosition({ voice, note, need, prompt }) {
  const least = Math.min(...Object.values(prompt?.risk?.by_keep ?? { none: 0 }));
  const risk = least > 0 && `${prompt?.risk?.label}: ${percent(least)}`;
  sayAtOnce(phrased([...voice.position, note, need, risk, ...voice.scores]));
}

/** @param {number[]} kept */
export function sayWhatIsHeld(kept) {
  const dice = kept.map((face) => FACES[face - 1]).join(", ");
  sayAtOnce(phrased([dice ? _("Holding {dice}", { dice }) : _("Holding none")]));
}

/** After the call: the camera's questions, refusals and records, since nobody may be looking. @param {(string | null)[]} texts */
export const speakUp = (...texts) => speak(phrased(texts));

/** @param {Phrase[]} phrases */
export function sayAtOnce(phrases) {
  interrupt();
  write(textsOf(phrases));
  speak(phrases);
}
