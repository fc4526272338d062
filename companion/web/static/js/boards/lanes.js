// A lane for each player: what is banked, what is at stake on top of it, and how far it is to the goal.

import { tag } from "../base/sketch.js";
import { icon } from "../dom.js";
import { fittedName } from "../felt/names.js";
import { badge, looksOf } from "../pieces.js";
import { _, numeral, signed } from "../words.js";
import { crown, remarks, seatProperties } from "./seat.js";

/** @import { Room, Scene, Seat } from "../base/shapes.js" */

const ON_A_PHONE = 66;
const LOWEST_IN_TWO_LINES = 60;
const GAINS_SHOWN = 5;

/** @param {Scene} scene @param {Room} room */
export function lanes(scene, { width, height, text }) {
  const { goal, stake, turn, board, pot } = scene;
  const seats = scene.seats.map((seat) => (board.mark ? { ...seat, score: seat.marks[board.mark] ?? 0 } : seat));
  const lane = height ? Math.min((height - 8 - (board.pot ? 26 : 0)) / seats.length, height / 3.6) : ON_A_PHONE * text;
  const isLow = lane < LOWEST_IN_TWO_LINES;
  const em = isLow ? Math.min(lane / 2.2, width / 40) : Math.min(lane / 4.6, (width / 24) * Math.min(text, 1.15));
  const share = scaleOf({ ...scene, seats });
  /** @param {Seat} seat @param {number} index */
  const laneOf = (seat, index) => {
    const atStake = seat.name === turn ? stake : 0;
    const isWorking = board.kind === "scoresheet" && seat.note; // A sum under way says more than a bar.
    const reach = { "--share": share(seat.score + atStake) };
    return tag(
      "li.lane",
      seatProperties(seat, scene),
      tag("span.who", fittedName(seat.name), crown(seat, scene)),
      tag(
        "span.facts",
        !goal && !isLow && width > 500 && gains(scene, index),
        remarks(isWorking ? { ...seat, note: null } : seat),
      ),
      isWorking
        ? tag("span.working", badge(seat), tag("b", seat.note))
        : tag(
            "span.course",
            tag("i.at-stake", reach),
            tag("i.banked", { "--share": share(seat.score) }),
            goal && icon("flag"),
            tag("span.avatar", { ...looksOf(seat), ...reach }),
          ),
      tag(
        "span.total",
        tag("b.score", numeral(seat.score)),
        atStake > 0 && tag("b.on-top", tag("span.unseen", _("At stake")), signed(atStake)),
      ),
    );
  };
  const digits = Math.max(3, ...seats.map(({ score }) => String(score).length), String(stake).length);
  return tag(
    "div.lanes",
    { class: isLow && "low", "--lane": `${lane}px`, "--em": `${em}px`, "--width": `${width}px`, "--digits": digits },
    tag("ol", seats.map(laneOf)),
    board.pot && tag("p", { "data-pot": true }, _("Pot"), " ", tag("b", pot)),
  );
}

/** From a score to its share of the lane. With no goal, the leader gets as far as the rounds have. @param {Scene} scene */
function scaleOf({ seats, goal, stake, turn, round, last_round: last }) {
  const scores = seats.map(({ name, score }) => score + (name === turn ? stake : 0));
  const lowest = Math.min(0, ...scores);
  const length = goal ? goal - lowest : (Math.max(1, ...scores) - lowest) / (last ? 0.2 + (0.8 * round) / last : 1);
  return (/** @type {number} */ score) => Math.max(0, Math.min(1, (score - lowest) / length));
}

/** In the latest rounds. @param {Scene} scene @param {number} seat */
function gains({ sheet }, seat) {
  const latest = sheet.flatMap(({ gains }) => gains[seat] ?? []).slice(-GAINS_SHOWN);
  return tag(
    "span.gains",
    latest.map((gain) => tag("span", signed(gain))),
  );
}
