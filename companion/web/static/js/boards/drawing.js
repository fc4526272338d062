// A louse for each player. Parts not yet earned are faint.
import { labelled, pawn } from "../pieces.js";
import { tag } from "../base/sketch.js";
import { _ } from "../words.js";

const leg = (side, y, reach) => ["path", { d: `M${50 + 15 * side} ${y}l${17 * side} ${reach - 7}l${9 * side} 13` }];

// In the order in which they are earned.
const LOUSE = [
  ["ellipse.solid", { cx: 50, cy: 62, rx: 18, ry: 24 }],
  ...[-1, 1].flatMap((side) => [leg(side, 50, -4), leg(side, 62, 3), leg(side, 74, 10)]),
  ["path", { d: "M50 86q-9 6 0 9t-3 7" }],
  ["rect.solid", { x: 45, y: 31, width: 10, height: 8, rx: 2 }],
  ["circle.solid", { cx: 50, cy: 18, r: 14 }],
  ["circle.eye", { cx: 44.5, cy: 15, r: 2 }],
  ["circle.eye", { cx: 55.5, cy: 15, r: 2 }],
  ["path", { d: "M44 23q6 5 12 0" }],
];

export function drawing({ seats }) {
  const across = seats.length <= 3 ? seats.length : Math.min(4, Math.ceil(seats.length / 2));
  const louse = (seat, index) =>
    tag(
      "g",
      { "data-colour": seat.colour, transform: `translate(${100 * (index % across)} ${110 * Math.floor(index / across)})` },
      LOUSE.map(([shape, size], part) => tag(shape, { ...size, class: part >= seat.score && "missing" })),
      pawn(seat, 50, 62, 12),
    );
  return tag(
    "svg.board.lice",
    { viewBox: `0 0 ${100 * across} ${110 * Math.ceil(seats.length / across)}`, ...labelled(_("The lice")) },
    seats.map(louse),
  );
}
