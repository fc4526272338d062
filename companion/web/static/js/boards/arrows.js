// An arrow for each transfer, with what it carries. They stay until the next throw, so that real chips can follow.

import { tag } from "../base/sketch.js";
import { token } from "../pieces.js";

/** @import { Scene, Transfer } from "../base/shapes.js" */
/** @typedef {{ x: number, y: number }} Point */
/** @typedef {Point & { width: number, height: number }} Box About its centre. */

/** @param {Point} from @param {Point} to @param {number} share */
const between = (from, to, share) => ({ x: from.x + share * (to.x - from.x), y: from.y + share * (to.y - from.y) });
/** @param {Point} from @param {Point} to @param {number} length */
const toward = (from, to, length) => between(from, to, length / Math.hypot(to.x - from.x, to.y - from.y));

/** Arrows that meet keep to their right, as cars do. @param {Point[]} course @param {number} length */
function toTheRight(course, length) {
  const [from, , to] = course;
  const step = toward({ x: 0, y: 0 }, { x: from.y - to.y, y: to.x - from.x }, length);
  return course.map(({ x, y }) => ({ x: x + step.x, y: y + step.y }));
}

/** Where a line from its centre leaves it. @param {Box} box @param {Point} to */
const edgeOf = (box, to) =>
  between(box, to, 0.5 / Math.max(Math.abs(to.x - box.x) / box.width, Math.abs(to.y - box.y) / box.height));

/**
 * @param {Scene} scene
 * @param {Map<string | null, Box>} places
 * @param {Box} pot
 * @param {number} em
 */
export function arrows({ transfers, board }, places, pot, em) {
  /** Straight if there is room, and else by way of the middle. @param {Box} start @param {Box} end */
  const course = (start, end) => {
    const [from, to] = [edgeOf(start, end), edgeOf(end, start)];
    if (start === pot || end === pot || Math.hypot(to.x - from.x, to.y - from.y) > 2.2 * em)
      return [from, between(from, to, 0.5), to];
    const bend = toward(between(start, end, 0.5), pot, 8 * em);
    return [edgeOf(start, bend), bend, edgeOf(end, bend)];
  };
  /** @param {Transfer} transfer */
  const arrow = ({ giver, receiver, amount }) => {
    const [start, end] = [giver, receiver].map((name) => (name === null ? pot : places.get(name)));
    if (!start || !end) return []; // Somebody has left.
    const isMet = transfers.some((other) => other.giver === receiver && other.receiver === giver);
    const [from, bend, to] = toTheRight(course(start, end), isMet ? 1.2 * em : 0);
    const [neck, load] = [
      toward(to, bend, 1.1 * em),
      between(between(from, bend, 0.35), between(bend, to, 0.35), 0.35),
    ];
    const angle = (Math.atan2(to.y - bend.y, to.x - bend.x) * 180) / Math.PI;
    const line = tag(
      "g.arrow",
      { "data-giver": giver ?? "", "data-receiver": receiver ?? "" },
      tag("path.shaft", { d: `M${from.x} ${from.y}Q${bend.x} ${bend.y} ${neck.x} ${neck.y}` }),
      tag("path.head", {
        d: "M0 0-13-9V9z",
        transform: `translate(${to.x} ${to.y}) rotate(${angle}) scale(${em / 10})`,
      }),
    );
    const place = { "--x": `${load.x}px`, "--y": `${load.y}px`, "aria-hidden": "true" };
    return [{ line, load: tag("span.load", place, token(board.unit), amount > 1 && tag("b", amount)) }];
  };
  const drawn = transfers.flatMap(arrow);
  const lines = drawn.map(({ line }) => line);
  return [tag("svg.arrows", { "aria-hidden": "true" }, lines), drawn.map(({ load }) => load)];
}
