// A bid in two taps: the face, and then how many.
import { tag } from "../base/sketch.js";
import { play } from "../connection.js";
import { range, redrawn } from "../dom.js";
import { die } from "../pieces.js";
import { _ } from "../words.js";

const MOST_BUTTONS = 11; // Higher bids are rare, and are in a list.

/** `lowest` has the fewest dice that may be bid of each face. @param {{ lowest: Record<string, number>, most: number, send?: (move: string) => unknown }} offer */
export function bidding({ lowest, most, send = play }) {
  const faces = Object.keys(lowest);
  let face = faces.reduce((cheapest, other) => (lowest[other] < lowest[cheapest] ? other : cheapest));
  const bid = (/** @type {number | string} */ times) => `say ${times}x${face}`;
  /** @param {number} times */
  const count = (times) =>
    tag(
      "button.choice",
      { "data-verb": "say", "data-move": bid(times), onclick: () => send(bid(times)) },
      tag("span", times),
      die(face),
    );
  /** @param {number[]} counts */
  const list = (counts) =>
    tag(
      "select",
      { key: face, "aria-label": _("More"), onchange: (/** @type {any} */ { target }) => send(bid(target.value)) },
      tag("option", { value: "", disabled: true, selected: true }, "…"),
      counts.map((times) => tag("option", times)),
    );
  /** @param {() => void} redraw */
  const draw = (redraw) => {
    const counts = range(most + 1).slice(lowest[face]);
    /** @param {string} each */
    const key = (each) => {
      const onclick = () => {
        face = each;
        redraw();
      };
      return tag("button.die-button", { "data-bid": each, "aria-pressed": String(each === face), onclick }, die(each));
    };
    return [
      tag("div.bid-faces", faces.map(key)),
      tag(
        "div.bid-counts",
        counts.slice(0, MOST_BUTTONS).map(count),
        counts.length > MOST_BUTTONS && list(counts.slice(MOST_BUTTONS)),
      ),
    ];
  };
  return redrawn("div.bidding", draw);
}
