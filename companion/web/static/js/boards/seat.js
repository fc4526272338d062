// A player's place on the felt.

import { tag } from "../base/sketch.js";
import { icon, range } from "../dom.js";
import { fittedName } from "../felt/names.js";
import { badge, labelled, pile } from "../pieces.js";
import { _, ngettext, numeral, signed } from "../words.js";

/** @import { Act, Room, Scene, Seat } from "../base/shapes.js" */
/** @import { Sketch } from "../base/sketch.js" */

const SLIM_WIDTH = 12; // In ems.
const MOST_STARS = 5;

/**
 * What marks an element as this player's place, for the eye and for whatever flies to it.
 * @param {Seat} seat
 * @param {Scene} scene
 */
export const seatProperties = (seat, scene) => ({
  "data-seat": seat.name,
  "data-colour": seat.colour,
  "aria-current": seat.name === scene.turn && "true",
  class: seat.out && "out",
});

/** @param {Seat} seat @param {Scene} scene */
export const crown = (seat, scene) =>
  seat.leads && tag("span.honours.leader", labelled(scene.over ? _("First place") : _("In the lead")), icon("crown"));

/** @param {Seat} seat */
export function remarks({ rounds_won: won, out, note, hasLeft }) {
  const stars = won > MOST_STARS ? [icon("star"), won] : range(won).map(() => icon("star"));
  return tag(
    "span.remarks",
    won > 0 && tag("span.honours", labelled(ngettext("{n} round won", "{n} rounds won", won)), stars),
    (out || note) && tag("span.note", hasLeft ? _("has left") : out ? _("out") : note),
    tag("span.chance"),
  );
}

/** What a player gets or pays, where no arrow shows it. @param {Seat} seat @param {Act} act */
function balance({ name }, { transfers }) {
  const signOf = (/** @type {Act["transfers"][0]} */ { giver, receiver }) =>
    Number(receiver === name) - Number(giver === name);
  const net = transfers.reduce((sum, each) => sum + signOf(each) * each.amount, 0);
  return net !== 0 && tag("b.balance", { class: net < 0 && "pays" }, signed(net));
}

/** @param {Seat} seat @param {Act} scene @param {boolean} isSlim It then has no arrows. */
export const seatCard = (seat, scene, isSlim) =>
  tag(
    "div.seat",
    seatProperties(seat, scene),
    badge(seat),
    fittedName(seat.name),
    tag(
      "span.holding",
      tag("b.score", { "--digits": String(seat.score).length }, numeral(seat.score)),
      pile(seat.score, scene.board.unit, { crosses: seat.marks.crosses }),
    ),
    remarks(seat),
    crown(seat, scene),
    isSlim && balance(seat, scene),
  );

/** @param {Sketch} figure @param {Act} scene @param {Room} room */
export function aboveTheSeats(figure, scene, { width, height }) {
  const count = scene.seats.length;
  const across = Math.ceil(
    count / Math.ceil(count / (count === 4 ? 2 : Math.max(2, Math.min(4, Math.floor(width / 155))))),
  );
  const card = width / across - 10;
  const em = Math.min(card / SLIM_WIDTH, Math.max(13, (height ?? 0) / (count > 4 ? 34 : count > 3 ? 28 : 24)));
  return tag(
    "div.with-seats",
    {
      "--across": across,
      "--em": `${em}px`,
      "--card": `${card}px`,
      "--height": height ? "minmax(0, 1fr)" : `${0.66 * width}px`,
    },
    tag("div.centre", figure),
    tag(
      "div.seats.slim",
      scene.seats.map((seat) => seatCard(seat, scene, true)),
    ),
  );
}
