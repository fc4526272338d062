// Dice, chips, matches and the players' badges.
import { range, svg } from "./dom.js";
import { remembered, tag } from "./sketch.js";
import { _ } from "./words.js";

export const FACES = [1, 2, 3, 4, 5, 6];
export const LETTERS = ["L", "C", "R", "."];

// Places on a three-by-three grid, row by row.
const PIPS = { 1: [4], 2: [2, 6], 3: [2, 4, 6], 4: [0, 2, 6, 8], 5: [0, 2, 4, 6, 8], 6: [0, 2, 3, 5, 6, 8], ".": [4] };

export const faceName = (face) => (face === "." ? _("dot") : String(face));

/** Without a face it is a die still to be thrown. */
export const die = remembered((face) => {
  const radius = face === "." ? 14 : 9.5;
  const pip = (place) =>
    `M${27 + 23 * (place % 3)} ${27 + 23 * Math.floor(place / 3) - radius}a${radius} ${radius} 0 1 0 .01 0z`;
  return tag(
    "svg.die",
    { viewBox: "0 0 100 100", class: !face && "blank", ...(face ? labelled(faceName(face)) : { "aria-hidden": "true" }) },
    tag("rect", { x: 3, y: 3, width: 94, height: 94, rx: 20 }),
    PIPS[face] ? tag("path", { d: PIPS[face].map(pip).join("") }) : face && tag("text", { x: 50, y: 73 }, face),
  );
});

export const labelled = (label) => ({ role: "img", "aria-label": label });

export const badge = (seat) => tag("span.avatar", { "data-colour": seat.colour, "data-animal": seat.animal });

export const pawn = (seat, x, y, radius) =>
  tag(
    "g.pawn",
    { "data-colour": seat.colour, transform: `translate(${x} ${y}) scale(${radius / 10})` },
    tag("circle", { r: 10 }),
    tag("image", { href: `/static/animals/${seat.animal}.svg`, x: -10, y: -10, width: 20, height: 20 }),
  );

/** Upright about the origin, 36 long. */
export const matchstick = (transform) =>
  tag(
    "g.match",
    { transform },
    tag("rect", { x: -2, y: -13, width: 4, height: 31, rx: 1 }),
    tag("ellipse", { cy: -13, rx: 3.6, ry: 5 }),
  );

const SHAPES = {
  chips: () => tag("g.chip", tag("circle", { r: 18 }), tag("circle", { r: 15 }), tag("circle", { r: 9 })),
  points: () => tag("g.coin", tag("circle", { r: 17 }), tag("circle", { r: 11 })),
  lives: () => tag("path.heart", { d: "M0 17C-30-3-12-26 0-9 12-26 30-3 0 17" }),
  matches: () => matchstick("rotate(12)"),
  crosses: () => [matchstick("rotate(-35)"), matchstick("rotate(35)")],
};

export const token = remembered((unit) =>
  tag(`svg.token.${unit}`, { viewBox: "-20 -20 40 40", "aria-hidden": "true" }, (SHAPES[unit] ?? SHAPES.points)()),
);

/** What somebody holds, as far as it can be counted at a glance. */
export function pile(count, unit, { crosses = 0, most = 12 }) {
  if (!SHAPES[unit] || unit === "points") return null;
  const single = Math.min(count - 2 * crosses, most);
  const thin = crosses > 0 || unit === "matches" || unit === "crosses";
  return tag("span.pile", { class: thin && "thin" }, range(crosses).map(() => token("crosses")), range(single).map(() => token(unit)));
}
