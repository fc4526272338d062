// What came of the last throw, under its dice: points, chips to move, or a few words.

import { tag } from "../base/sketch.js";
import { icon } from "../dom.js";
import { labelled, token } from "../pieces.js";
import { _, signed } from "../words.js";
import { BOX } from "./acts.js";
import { party } from "./effects.js";
import { headingOf } from "./stage.js";

/** @import { Act, Call, GameEvent, Transfer } from "../base/shapes.js" */

const MOST_PILLS = 4;

/** @param {Act} act */
export function news(act) {
  const { mended, moment, payments, transfers } = act;
  const moved = transfers.map((each) => transfer(each, act));
  if (mended || (payments.move === null && moved.length)) {
    const words = (mended?.settlement ?? []).slice(0, 1).map((sentence) => tag("span.said", sentence));
    const headline = mended?.headline ?? _("Put right");
    return [tag("b.moment.put-right", labelled(headline), icon("undo")), moved.length ? atMost(moved) : words];
  }
  if (act.isDealing) return atMost(moved);
  const last = act.log.filter(({ number }) => number >= (act.throw?.number ?? 0)).pop();
  const isLarge = moment && moment.kind !== "win" && !act.roundWinner;
  return last && [isLarge && tag(`b.moment.${moment.kind}`, moment.text), resultOf(last, act)];
}

/** @param {Call} call @param {Act} act */
function resultOf(call, act) {
  const scored = call.events.filter(({ kind }) => kind === "scored");
  const isShownAsPoints = (/** @type {Transfer} */ { giver, receiver }) =>
    scored.length && [giver, receiver].includes(BOX);
  const moved = act.payments.move === call.number ? act.transfers.filter((each) => !isShownAsPoints(each)) : [];
  const pills = [
    ...scored.map((event) => gain(event, act, scored.length === 1)),
    ...moved.map((each) => transfer(each, act)),
  ];
  if (pills.length) return [atMost(pills), !scored.length && !act.moment && whyItMoved(call, act)];
  if (call.text.startsWith("keep") || act.moment) return null;
  const said = call.faces ? call.events.map(({ sentence }) => sentence) : [call.sentence];
  const lines = said
    .slice(0, act.board.kind === "throws" ? 2 : 1)
    .map((sentence) => tag("span.said", { class: call.faces && "of-the-dice" }, sentence));
  const namesAnother = act.cast.some(({ name }) => name !== call.mover && said[0]?.includes(name));
  return [lines.length > 0 && !namesAnother && thrower(call, act), lines];
}

/** Where the dice do not show it themselves. @param {Call} call @param {Act} act */
function whyItMoved({ events }, { board }) {
  const [only, ...more] = events.filter(({ kind }) => kind === "transferred");
  return only && !more.length && !Object.keys(board.faces).length && tag("span.said.why", only.reason);
}

/** The banner has moved on to the next player. @param {Call} call @param {Act} act */
const thrower = ({ mover }, act) =>
  act.cast.length > 1 && tag("span.thrower", party(mover, act), act.board.kind === "throws" && tag("bdi", mover));

/** @param {unknown[]} pills */
const atMost = (pills) => (pills.length > MOST_PILLS ? [pills.slice(0, MOST_PILLS - 1), tag("span.pill", "…")] : pills);

/** @param {GameEvent} event @param {Act} act @param {boolean} withItsReason */
const gain = ({ player, amount, reason }, act, withItsReason) =>
  tag(
    "span.pill",
    party(player, act),
    tag("b", signed(amount)),
    withItsReason && reason && tag("span.why", `(${reason})`),
  );

/** It points the way that the chips go on the screen. @param {Transfer} transfer @param {Act} act */
const transfer = ({ giver, receiver, amount }, act) =>
  tag(
    "span.pill.transfer",
    { class: Math.cos(headingOf(giver, receiver)) < -0.01 && "leftward" },
    party(giver, act),
    tag("b", amount),
    token(act.board.unit),
    icon("arrow"),
    party(receiver, act),
  );
