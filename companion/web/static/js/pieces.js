// Dice, chips, matches and the players' badges.
import { range } from "./dom.js";
import { remembered, tag } from "./base/sketch.js";
import { _ } from "./words.js";

export const FACES = [1, 2, 3, 4, 5, 6];
export const LETTERS = ["L", "C", "R", "."];

export const faceName = (face) => (face === "." ? _("dot") : String(face));

/** Without a face it is a die still to be thrown. */
export const die = remembered((face) => {
  if (!face) return tag("span.die", { class: "blank", "aria-hidden": "true" });
  const hasPips = face === "." || FACES.includes(Number(face));
  return tag("span.die", { "data-pips": hasPips && face, ...labelled(faceName(face)) }, !hasPips && tag("b", face));
});

export const labelled = (label) => ({ role: "img", "aria-label": label });

export const looksOf = (seat) => ({ "data-colour": seat.colour, "data-animal": seat.animal });
export const badge = (seat) => tag("span.avatar", looksOf(seat));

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

// As in tokens/. Any other unit looks like points.
const COUNTABLE = ["chips", "sweets", "coins", "buttons", "lives", "dice", "matches", "crosses"];

export const tokenOf = (unit) => (COUNTABLE.includes(unit) ? unit : "points");
export const token = remembered((unit) => tag("span.token", { "data-token": tokenOf(unit) }));

/** What somebody holds, as far as it can be counted at a glance. */
export function pile(count, unit, { crosses = 0, most = 12 }) {
  if (!COUNTABLE.includes(unit)) return null;
  const single = Math.min(count - 2 * crosses, most);
  const thin = crosses > 0 || unit === "matches" || unit === "crosses";
  return tag("span.pile", { class: thin && "thin" }, range(crosses).map(() => token("crosses")), range(single).map(() => token(unit)));
}
