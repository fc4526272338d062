// The players around the table, clockwise from seat 1, with the pot or a board between them.

import { tag } from "../base/sketch.js";
import { icon, range } from "../dom.js";
import { BOX } from "../felt/acts.js";
import { die, labelled, pile, token } from "../pieces.js";
import { _ } from "../words.js";
import { arrows } from "./arrows.js";
import { seatCard } from "./seat.js";

/** @import { Act, Room, Seat } from "../base/shapes.js" */
/** @import { Sketch } from "../base/sketch.js" */
/** @import { Box, Point } from "./arrows.js" */

// How many sit at the bottom, left, top and right, by the number of players.
const WIDE = ["", "1000", "1010", "1020", "1111", "1121", "2121", "2131", "3131", "3141", "3232", "3242", "4242"];
const NARROW = ["", "1000", "1010", "1020", "2020", "1121", "2121", "1222", "2222", "1323", "2323", "1424", "2424"];
const INWARD = [
  [0, -1],
  [1, 0],
  [0, 1],
  [-1, 0],
];
const MOST_WITH_HANDS = 6; // With more, the notes on their cards must do.
// The room that a card takes, in ems.
const TALL = { wide: 10.8, high: 7 };
const SLIM = { wide: 13, high: 4.6 };

/**
 * @param {Act} act
 * @param {Room} room
 * @param {boolean} isFlat Each seat is then turned to its player.
 * @param {(room: Room) => Sketch} [centre]
 */
export function ring(act, room, isFlat, centre) {
  const { places, width, height, em, card, left } = placesOnTheRing(act, room, isFlat, Boolean(centre));
  /** @param {string | null} name @param {(place: Box) => Sketch} draw */
  const placed = (name, draw) => {
    const place = places.get(name);
    return (
      place &&
      tag("div.place", { "--x": `${place.x}px`, "--y": `${place.y}px`, "--turn": `${place.turn}deg` }, draw(place))
    );
  };
  return tag(
    "div.ring",
    {
      class: centre && "slim",
      "--em": `${em}px`,
      "--card": `${card.wide - 1.3 * em}px`,
      "--height": `${height}px`,
      "--left": `${left}px`,
      "--top": `${card.high}px`,
    },
    centre && tag("div.centre", centre({ ...room, width: width - 2 * left, height: height - 2 * card.high })),
    act.seats.map((seat) => placed(seat.name, () => seatCard(seat, act, Boolean(centre)))),
    !centre && [
      act.seats.length <= MOST_WITH_HANDS &&
        act.seats.map((seat) => handOf(seat, places, { x: width / 2, y: height / 2 })),
      placed(null, (place) => pot(act, place)),
      placed(BOX, box),
      arrows(act, places, { x: width / 2, y: height / 2 }, em),
    ],
  );
}

/**
 * Where each seat is, and the pot and the box if they are needed.
 * @param {Act} act
 * @param {Room} room
 * @param {boolean} isFlat
 * @param {boolean} hasABoard
 */
export function placesOnTheRing({ seats, transfers, board, isDealing }, room, isFlat, hasABoard) {
  const counts = countsFor(seats.length, room);
  const { width, height, em, card, side } = sizes(counts, room, isFlat, hasABoard);
  const [left, top] = [counts[1] ? side : 0, card.high];
  const around = counts.flatMap((count, edge) =>
    range(count).map((n) => {
      const [dx, dy] = INWARD[edge];
      const along = (edge < 2 ? -1 : 1) * ((n + 0.5) / count - 0.5);
      const x = width / 2 + (dx ? (-dx * (width - left)) / 2 : along * (isFlat ? width - 2 * left : width));
      const y = height / 2 + (dy ? (-dy * (height - top)) / 2 : along * (isFlat ? height : height - 2 * top));
      const [across, down] = dx && isFlat ? [card.high, card.wide] : [card.wide, card.high];
      return { x, y, width: across - 0.8 * em, height: down - 0.6 * em, turn: isFlat ? 90 * edge : 0 };
    }),
  );
  /** @type {Map<string | null, Box>} */
  const places = new Map(seats.map(({ name }, index) => [name, around[index]]));
  const hasABox = transfers.some(({ giver, receiver }) => giver === BOX || receiver === BOX);
  const inTheMiddle = [...(board.pot && !(isDealing && hasABox) ? [null] : []), ...(hasABox ? [BOX] : [])];
  const size = (inTheMiddle.length > 1 ? 4 : 4.9) * em;
  for (const [n, name] of inTheMiddle.entries()) {
    const y = height / 2 + 1.3 * size * (n - (inTheMiddle.length - 1) / 2);
    places.set(name, { x: width / 2, y, width: size, height: size, turn: 0 });
  }
  return { places, width, height, em, card, left };
}

/** Those who have just left can make a table larger than any game's. @param {number} seats @param {Room} room */
function countsFor(seats, { width }) {
  const known = (width < 500 ? NARROW : WIDE)[seats];
  return known ? [...known].map(Number) : [Math.floor(seats / 2) - 3, 3, Math.ceil(seats / 2) - 3, 3];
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
    : high * (2 + (height ? Math.max(atASide, 2) : Math.max(1.5 * atASide + 0.5, 1.8))); // A phone has room for arrows.
  const em = Math.min(width / across, height ? height / down : 13);
  const card = { wide: wide * em, high: high * em };
  return { width, height: height ?? down * em, em, card, side: isFlat ? card.high : card.wide };
}

/** @param {Act} act @param {Box} place */
function pot({ pot, board }, { width }) {
  const heap = pile(pot, board.unit, { most: 8 }) ?? (pot > 0 && tag("span.pile", token("points")));
  return tag(
    "div.pot",
    { "data-pot": true, "--radius": `${0.55 * width}px` },
    heap,
    tag("span", _("Pot"), " ", tag("b", pot)),
  );
}

/** It lies above or below the card, on the side of the middle. @param {Seat} seat @param {Map<string | null, Box>} places @param {Point} middle */
function handOf({ name, hand }, places, middle) {
  const place = places.get(name);
  if (!place || !hand?.length) return null;
  const y = place.y + (place.y < middle.y ? 0.78 : -0.78) * place.height;
  return tag("div.place.shown-hand", { "--x": `${place.x}px`, "--y": `${y}px`, "--turn": "0deg" }, hand.map(die));
}

/** @param {Box} place */
const box = ({ width }) =>
  tag("div.the-box", { "data-seat": BOX, "--radius": `${0.55 * width}px`, ...labelled(_("The box")) }, icon("carton"));
