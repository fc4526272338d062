// What is seen and heard only as a move is made: flying chips, rising points, confetti and sounds.

import { tag } from "../base/sketch.js";
import { el, prefersStillness, range } from "../dom.js";
import { token } from "../pieces.js";
import { signed } from "../words.js";
import { playSounds, soundsOf } from "./sounds.js";

/** @import { Call, GameEvent, Table } from "../base/shapes.js" */
/** @import { Sketch } from "../base/sketch.js" */
/** @typedef {{ x: number, y: number }} Point */

const MOST_IN_FLIGHT = 6;
const CONFETTI = 48;

/** @param {Table} table @param {Call[]} calls Those that this screen has not yet shown. */
export function present({ board, moment, moments, payments, version }, calls) {
  if (payments.version === version && !payments.move) {
    const transfers = payments.stages.flatMap((stage) => stage.transfers);
    return animate(
      transfers.map((each) => /** @type {GameEvent} */ ({ ...each, kind: "transferred" })),
      board.unit,
    );
  }
  if (!calls.length) return;
  const events = calls.flatMap((call) => call.events);
  playSounds(soundsOf(moments));
  animate(events, board.unit);
  if (!moment || prefersStillness()) return;
  const felt = centreOf(document.getElementById("stage"));
  const wouldHideArrows = payments.stages.length > 1;
  if (felt && moment.kind !== "win" && !wouldHideArrows) shout(tag(`b.shout.${moment.kind}`, moment.text), felt);
  const place = centreOf(document.querySelector(".champions")) ?? felt;
  if (place && moment.kind !== "bust") scatter(place, CONFETTI);
}

/** @param {GameEvent[]} events @param {string} unit */
export function animate(events, unit) {
  const moving = events.filter(({ kind, amount }) => amount && (kind === "transferred" || kind === "scored"));
  if (prefersStillness() || !moving.length) return;
  const flights = moving.map((event) => ({
    event,
    from: placeOf(event.kind === "scored" ? event.player : event.giver),
    to: placeOf(event.receiver),
  }));
  for (const [order, { event, from, to }] of flights.entries()) {
    const delay = order * Math.min(350, 1500 / moving.length);
    if (from && event.kind === "scored") rise(event.amount, from, delay);
    else if (from && to)
      for (const n of range(Math.min(event.amount, MOST_IN_FLIGHT))) fly(token(unit), from, to, delay + 110 * n);
  }
}

/** @param {Sketch} thing @param {Point} from @param {Point} to @param {number} delay */
function fly(thing, from, to, delay) {
  const top = { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 - 50 };
  launch(thing, [at(from), at(top, "scale(1.7) rotate(180deg)"), at(to, "rotate(360deg)")], delay, 900);
}

/** @param {number} amount @param {Point} from @param {number} delay */
function rise(amount, from, delay) {
  launch(
    tag("b.gain", signed(amount)),
    [at(from, "scale(.5)"), ...fading(at({ x: from.x, y: from.y - 50 }))],
    delay,
    1400,
  );
}

/** @param {Sketch} words @param {Point} place */
function shout(words, place) {
  const large = at(place, "rotate(-5deg)");
  launch(words, [at(place, "scale(.2)"), { ...large, offset: 0.15 }, ...fading(large)], 200, 1800);
}

/** @param {Point} from @param {number} pieces */
function scatter(from, pieces) {
  for (const n of range(pieces)) {
    const [angle, reach] = [Math.random() * 2 * Math.PI, 90 + Math.random() * 220];
    const end = at(
      { x: from.x + reach * Math.cos(angle), y: from.y + reach * Math.sin(angle) },
      `rotate(${n * 50}deg)`,
    );
    launch(tag("i.confetti", { "data-colour": n % 12 }), [at(from), ...fading(end)], 400, 1800);
  }
}

/** @param {Sketch} thing @param {Keyframe[]} frames @param {number} delay @param {number} duration */
function launch(thing, frames, delay, duration) {
  const carrier = el("div.flying", { "aria-hidden": "true" }, thing);
  document.body.append(carrier);
  // Only opacity and transforms are animated off the main thread.
  const visible = frames.map((frame) => ({ opacity: 1, ...frame }));
  carrier.animate(visible, { delay, duration, easing: "ease-in-out" }).finished.then(() => carrier.remove());
}

/** @param {Keyframe} frame */
const fading = (frame) => [
  { ...frame, opacity: 1, offset: 0.7 },
  { ...frame, opacity: 0 },
];

/** @param {Point} place */
const at = ({ x, y }, more = "") => ({ transform: `translate(${x}px, ${y}px) translate(-50%, -50%) ${more}` });

/** @param {string | null} name Null is the pot. */
function placeOf(name) {
  const places = [...document.querySelectorAll(name === null ? "#stage [data-pot]" : "#stage [data-seat]")];
  return centreOf(places.find((place) => name === null || place.getAttribute("data-seat") === name));
}

/** @param {Element | null | undefined} element */
function centreOf(element) {
  const box = element?.getBoundingClientRect();
  return box && { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}
