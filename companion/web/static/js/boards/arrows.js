// An arrow for each transfer, with what it carries. They stay until the next throw, so that real chips can follow.

import { tag } from "../base/sketch.js";
import { token } from "../pieces.js";

/** @import { Act, Transfer } from "../base/shapes.js" */
/** @typedef {{ x: number, y: number }} Point */
/** @typedef {Point & { width: number, height: number, turn: number }} Box About its centre. */

// In ems. The shortest has room for its chip, some shaft and its head.
const SHORTEST = 4.4;
const BEND = 7;

/** @param {Point} from @param {Point} to */
const distance = (from, to) => Math.hypot(to.x - from.x, to.y - from.y);
/** @param {Point} from @param {Point} to @param {number} share */
const between = (from, to, share) => ({ x: from.x + share * (to.x - from.x), y: from.y + share * (to.y - from.y) });
/** @param {Point} from @param {Point} to @param {number} length */
const toward = (from, to, length) => between(from, to, length / distance(from, to));

/** Arrows that meet keep to their right, as cars do. @param {Point[]} course @param {number} length */
function toTheRight(course, length) {
  const [from, , to] = course;
  const step = toward({ x: 0, y: 0 }, { x: from.y - to.y, y: to.x - from.x }, length);
  return course.map(({ x, y }) => ({ x: x + step.x, y: y + step.y }));
}

/** Where a line from its centre leaves it. @param {Box} box @param {Point} to */
const edgeOf = (box, to) =>
  between(box, to, 0.5 / Math.max(Math.abs(to.x - box.x) / box.width, Math.abs(to.y - box.y) / box.height));

/** How far a point is from the line between two others. @param {Point} point @param {Point} from @param {Point} to */
const offTheLine = (point, from, to) =>
  Math.abs((to.x - from.x) * (from.y - point.y) - (to.y - from.y) * (from.x - point.x)) / distance(from, to);

/**
 * An arrow's start, the point that it bends toward, and its end.
 * @param {Box} start
 * @param {Box} end
 * @param {Box[]} others Those that it must not seem to end at.
 * @param {Point} middle
 * @param {number} em
 */
function courseOf(start, end, others, middle, em) {
  const [from, to] = [edgeOf(start, end), edgeOf(end, start)];
  const halfway = between(from, to, 0.5);
  const isInTheWay = (/** @type {Box} */ box) =>
    offTheLine(box, from, to) < box.height / 2 && distance(box, halfway) < distance(from, halfway);
  if (others.some(isInTheWay)) {
    const isThroughTheMiddle = distance(halfway, middle) < BEND * em * 0.5;
    const bend = isThroughTheMiddle
      ? toTheRight([from, halfway, to], BEND * em)[1]
      : toward(halfway, middle, BEND * em);
    return [edgeOf(start, bend), bend, edgeOf(end, bend)];
  }
  // One that must lie on the cards keeps to their emptier corner, clear of names and animals.
  const lacking = Math.max(0, SHORTEST * em - distance(from, to));
  const isLevel = Math.abs(to.x - from.x) > Math.abs(to.y - from.y);
  const aside = lacking > SHORTEST * em * 0.5 && start.width === end.width ? 0.3 : 0;
  const [dx, dy] = isLevel ? [0, aside * start.height] : [aside * start.width, 0];
  const course = [toward(from, start, lacking / 2), halfway, toward(to, end, lacking / 2)];
  return course.map(({ x, y }) => ({ x: x + dx, y: y + dy }));
}

/**
 * @param {Act} act
 * @param {Map<string | null, Box>} places
 * @param {Point} middle
 * @param {number} em
 */
export function arrows({ transfers, board }, places, middle, em) {
  /** @param {Transfer} transfer */
  const arrow = ({ giver, receiver, amount }) => {
    const [start, end] = [places.get(giver), places.get(receiver)];
    if (!start || !end) return [];
    const others = [...places.values()].filter((place) => place !== start && place !== end);
    const isMet = transfers.some((other) => other.giver === receiver && other.receiver === giver);
    const [from, bend, to] = toTheRight(courseOf(start, end, others, middle, em), isMet ? 1.2 * em : 0);
    const neck = toward(to, bend, 1.1 * em);
    // The chip rides where the arrows are furthest apart, but never on the head.
    const isOneOfMany = transfers.filter((other) => other.giver === giver).length > 1;
    const share = Math.max(0.15, Math.min(isOneOfMany ? 0.72 : 0.4, 1 - (3.4 * em) / distance(from, to)));
    const load = between(between(from, bend, share), between(bend, to, share), share);
    const angle = (Math.atan2(to.y - bend.y, to.x - bend.x) * 180) / Math.PI;
    const line = tag(
      "g.arrow",
      { "data-giver": giver ?? "", "data-receiver": receiver ?? "" },
      tag("path.shaft", { d: `M${from.x} ${from.y}Q${bend.x} ${bend.y} ${neck.x} ${neck.y}` }),
      tag("path.head", {
        d: "M0 0-14-10V10z",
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
