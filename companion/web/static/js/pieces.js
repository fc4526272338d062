// Dice, chips, matches and the players' badges.
import { el, range, svg } from "./dom.js";
import { _ } from "./words.js";

export const FACES = [1, 2, 3, 4, 5, 6];
export const LETTERS = ["L", "C", "R", "."];

// Places on a three-by-three grid, row by row.
const PIPS = { 1: [4], 2: [2, 6], 3: [2, 4, 6], 4: [0, 2, 6, 8], 5: [0, 2, 4, 6, 8], 6: [0, 2, 3, 5, 6, 8], ".": [4] };

export const faceName = (face) => (face === "." ? _("dot") : String(face));

/** Without a face it is a die still to be thrown. */
export function die(face) {
  const pip = (place) =>
    svg("circle", { cx: 27 + 23 * (place % 3), cy: 27 + 23 * Math.floor(place / 3), r: face === "." ? 14 : 9.5 });
  return svg(
    "svg.die",
    { viewBox: "0 0 100 100", class: !face && "blank", ...(face ? labelled(faceName(face)) : { "aria-hidden": "true" }) },
    svg("rect", { x: 3, y: 3, width: 94, height: 94, rx: 20 }),
    PIPS[face]?.map(pip) ?? (face && svg("text", { x: 50, y: 73 }, face)),
  );
}

export const labelled = (label) => ({ role: "img", "aria-label": label });

const animal = (seat, more) => svg("use", { href: `/static/animals.svg#a${seat.animal}`, ...more });

export const badge = (seat) => svg("svg.avatar", { "data-colour": seat.colour, "aria-hidden": "true" }, animal(seat));

export const pawn = (seat, x, y, radius) =>
  svg(
    "g.pawn",
    { "data-colour": seat.colour, transform: `translate(${x} ${y}) scale(${radius / 10})` },
    svg("circle", { r: 10 }),
    animal(seat, { x: -10, y: -10, width: 20, height: 20 }),
  );

/** Upright about the origin, 36 long. */
export const matchstick = (transform) =>
  svg(
    "g.match",
    { transform },
    svg("rect", { x: -2, y: -13, width: 4, height: 31, rx: 1 }),
    svg("ellipse", { cy: -13, rx: 3.6, ry: 5 }),
  );

const SHAPES = {
  chips: () => svg("g.chip", svg("circle", { r: 18 }), svg("circle", { r: 15 }), svg("circle", { r: 9 })),
  points: () => svg("g.coin", svg("circle", { r: 17 }), svg("circle", { r: 11 })),
  lives: () => svg("path.heart", { d: "M0 17C-30-3-12-26 0-9 12-26 30-3 0 17" }),
  matches: () => matchstick("rotate(12)"),
  crosses: () => [matchstick("rotate(-35)"), matchstick("rotate(35)")],
};

export const token = (unit) =>
  svg(`svg.token.${unit}`, { viewBox: "-20 -20 40 40", "aria-hidden": "true" }, (SHAPES[unit] ?? SHAPES.points)());

/** What somebody holds, as far as it can be counted at a glance. */
export function pile(count, unit, { crosses = 0, most = 12 }) {
  if (!SHAPES[unit] || unit === "points") return null;
  const single = Math.min(count - 2 * crosses, most);
  const thin = crosses > 0 || unit === "matches" || unit === "crosses";
  return el("span.pile", { class: thin && "thin" }, range(crosses).map(() => token("crosses")), range(single).map(() => token(unit)));
}
