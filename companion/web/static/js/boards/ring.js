// The players around the table, clockwise from seat 1, with the pot or a board between them.

import { tag } from "../base/sketch.js";
import { range } from "../dom.js";
import { pile, token } from "../pieces.js";
import { _ } from "../words.js";
import { arrows } from "./arrows.js";
import { seatCard } from "./seat.js";

/** @import { Room, Scene } from "../base/shapes.js" */
/** @import { Sketch } from "../base/sketch.js" */

// How many sit at the bottom, left, top and right, by the number of players.
const WIDE = ["", "1000", "1010", "1020", "1111", "1121", "2121", "2131", "3131", "3141", "3232", "3242", "4242"];
const NARROW = ["", "1000", "1010", "1020", "2020", "1121", "2121", "1222", "2222", "1323", "2323", "1424", "2424"];
const INWARD = [
  [0, -1],
  [1, 0],
  [0, 1],
  [-1, 0],
];
// The room that a card takes, in ems.
const TALL = { wide: 10.8, high: 7 };
const SLIM = { wide: 13, high: 4.6 };

/**
 * @param {Scene} scene
 * @param {Room} room
 * @param {boolean} isFlat Each seat is then turned to its player.
 * @param {(room: Room) => Sketch} [centre]
 */
export function ring(scene, room, isFlat, centre) {
  const counts = [...(room.width < 500 ? NARROW : WIDE)[scene.seats.length]].map(Number);
  const { width, height, em, card, side } = sizes(counts, room, isFlat, Boolean(centre));
  const [left, top] = [counts[1] ? side : 0, card.high];
  const inner = { width: width - 2 * left, height: height - 2 * top };
  const places = counts.flatMap((count, edge) =>
    range(count).map((n) => {
      const [dx, dy] = INWARD[edge];
      const along = (edge < 2 ? -1 : 1) * ((n + 0.5) / count - 0.5);
      const x = width / 2 + (dx ? (-dx * (width - left)) / 2 : along * (isFlat ? inner.width : width));
      const y = height / 2 + (dy ? (-dy * (height - top)) / 2 : along * (isFlat ? height : inner.height));
      const [across, down] = dx && isFlat ? [card.high, card.wide] : [card.wide, card.high];
      return { x, y, width: across, height: down - 0.6 * em, turn: isFlat ? 90 * edge : 0 };
    }),
  );
  const seats = scene.seats.map((seat, index) => {
    const { x, y, turn } = places[index];
    return tag("div.place", { "--x": `${x}px`, "--y": `${y}px`, "--turn": `${turn}deg` }, seatCard(seat, scene));
  });
  const byName = new Map(scene.seats.map(({ name }, index) => [name, places[index]]));
  const radius = 2.7 * em;
  return tag(
    "div.ring",
    {
      class: centre && "slim",
      "--em": `${em}px`,
      "--card": `${card.wide - 1.3 * em}px`,
      "--height": `${height}px`,
      "--left": `${left}px`,
      "--top": `${top}px`,
    },
    tag("div.centre", centre ? centre(inner) : scene.board.pot && pot(scene, radius)),
    seats,
    !centre && arrows(scene, byName, { x: width / 2, y: height / 2, width: 1.8 * radius, height: 1.8 * radius }, em),
  );
}

/**
 * The largest cards that leave room between them.
 * @param {number[]} counts
 * @param {Room} room
 * @param {boolean} isFlat
 * @param {boolean} hasABoard
 */
function sizes([, atASide, atTheTop], { width, height }, isFlat, hasABoard) {
  const { wide, high } = hasABoard ? SLIM : TALL;
  const across = isFlat
    ? wide * Math.max(atTheTop, 2) + (atASide && 2 * high)
    : wide * Math.max(atTheTop, atASide ? (height ? 3.4 : 2.65) : 2);
  const down = isFlat
    ? Math.max(wide * atASide, high * (hasABoard ? 8 : 4))
    : high * (2 + Math.max(atASide, height ? 2 : 1.5));
  const em = Math.min(width / across, height ? height / down : 13);
  const card = { wide: wide * em, high: high * em };
  return { width, height: height ?? down * em, em, card, side: isFlat ? card.high : card.wide };
}

/** @param {Scene} scene @param {number} radius */
function pot({ pot, board }, radius) {
  const heap = pile(pot, board.unit, { most: 8 }) ?? (pot > 0 && tag("span.pile", token("points")));
  return tag(
    "div.pot",
    { "data-pot": true, "--radius": `${radius}px` },
    heap,
    tag("span", _("Pot"), " ", tag("b", pot)),
  );
}
