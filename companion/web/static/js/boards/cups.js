// A cup for each player, with its dice beside it: hidden, or shown with those that count lit.

import { tag } from "../base/sketch.js";
import { range } from "../dom.js";
import { fittedName } from "../felt/names.js";
import { badge, die, labelled } from "../pieces.js";
import { _, ngettext } from "../words.js";
import { crown, remarks, seatProperties } from "./seat.js";

/** @import { Claim, Room, Scene, Seat } from "../base/shapes.js" */

const ON_A_PHONE = 62;

/** @param {string} [sign] On its side. */
export const cup = (sign) =>
  tag(
    "svg.cup",
    { viewBox: "0 0 100 100", ...(sign ? labelled(_("The dice are under the cup")) : { "aria-hidden": "true" }) },
    tag("path", { d: "M24 4h52l12 80H12z" }),
    tag("rect", { x: 6, y: 82, width: 88, height: 14, rx: 6 }),
    sign && tag("text", { x: 50, y: 64 }, sign),
  );

/** @param {Claim} claim */
export const claimed = ({ dice, times }) => tag("span.claim", times && tag("b", `${times}×`), dice.map(die));

/** @param {Scene} scene @param {Room} room */
export function cups(scene, { width, height, text }) {
  const { seats, claim } = scene;
  const row = height ? Math.min((height - 8) / seats.length, 110) : ON_A_PHONE * text;
  /** @param {number} face @param {number} place */
  const shown = (face, place) =>
    tag("span.lifted", { class: claim?.counting.includes(face) && "counts", "--place": place }, die(face));
  /** @param {Seat} seat */
  const rowOf = (seat) => {
    const { hand = [], score } = seat;
    return tag(
      "li.cup-row",
      seatProperties(seat, scene),
      badge(seat),
      tag("span.whose", tag("span.who", fittedName(seat.name), crown(seat, scene)), remarks(seat)),
      claim?.player === seat.name && claimed(claim),
      hand.length
        ? tag("span.under.is-lifted", hand.map(shown))
        : tag(
            "span.under",
            labelled(ngettext("{n} die", "{n} dice", score)),
            score > 0 && cup(),
            range(score).map(() => die(null)),
          ),
      tag("b.score", score),
    );
  };
  const em = Math.min(row / 3.4, width / 27);
  return tag("ol.cups", { "--row": `${row}px`, "--em": `${em}px`, "--width": `${width}px` }, seats.map(rowOf));
}
