// Just the dice: the scores, or else a chart of the sums so far beside what fair dice give.

import { tag } from "../base/sketch.js";
import { range } from "../dom.js";
import { FACES, labelled } from "../pieces.js";
import { _ } from "../words.js";
import { lanes } from "./lanes.js";

const MOST_LABELS = 16;

/** @param {import("../base/shapes.js").Scene} scene @param {import("../base/shapes.js").Room} room */
export const throws = (scene, room) =>
  scene.board.ahead === "nobody"
    ? tag("div.just-the-dice", { "--height": `${room.height ?? 220}px` }, chart(scene.marks, scene.options.dice))
    : lanes(scene, room);

/**
 * By sum, the share of fair throws that give it.
 * @param {number} dice
 * @returns {number[]}
 */
function fairShares(dice) {
  if (!dice) return [1];
  const fewer = fairShares(dice - 1);
  return range(6 * dice + 1).map((sum) => FACES.reduce((share, face) => share + (fewer[sum - face] ?? 0) / 6, 0));
}

/**
 * @param {Record<number, number>} counts
 * @param {number} dice
 */
function chart(counts, dice) {
  const total = Object.values(counts).reduce((sum, count) => sum + count, 0);
  const columns = fairShares(dice)
    .map((share, sum) => ({ sum, count: counts[sum] ?? 0, fair: share * Math.max(total, 1) }))
    .slice(dice);
  const highest = Math.max(...columns.flatMap(({ count, fair }) => [count, fair]));
  /** @param {(typeof columns)[0]} column */
  const column = ({ sum, count, fair }) =>
    tag(
      "div",
      labelled(_("Sum {sum}: {count}, and fair dice {fair}", { sum, count, fair: total ? Math.round(fair) : 0 })),
      tag("span.bars", tag("i.seen", { "--height": count / highest }), tag("i.fair", { "--height": fair / highest })),
      tag("small", (columns.length <= MOST_LABELS || sum % 3 === 0) && sum),
    );
  const key = tag("figcaption", tag("i.seen"), _("Your sums"), tag("i.fair"), _("Fair dice"));
  return tag("figure.chart", tag("div.columns", columns.map(column)), key);
}
