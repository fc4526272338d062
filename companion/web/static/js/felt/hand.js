// The last throw, large on the felt: what each die did, what came of it, and what another would risk.

import { tag, update } from "../base/sketch.js";
import { afterPainting, el, hide, icon, range } from "../dom.js";
import { die, faceName, labelled, token } from "../pieces.js";
import { _, ngettext, percent, signed } from "../words.js";
import { dieAtWork, keyTo, party } from "./effects.js";

/** @import { Call, GameEvent, Risk, Scene, Transfer } from "../base/shapes.js" */
/** @import { Child } from "../base/sketch.js" */

const MOST_NEWS = 3;
const MOST_TERMS = 3;
/** @type {Record<string, number>} */
const SIDES = { left: -1, right: 1 };

const hand = /** @type {HTMLElement} */ (document.getElementById("hand"));
const gauge = el("span.risk");
/** @type {number | undefined} */
let landed;

/**
 * @param {Scene & { moment?: { kind: string, text: string } | null }} scene
 * @param {object} [parts]
 * @param {Element | null} [parts.instead] Of the dice: those to keep, or those that are asked about.
 * @param {(call: Call, place: number) => void} [parts.onDie]
 */
export function showHand(scene, { instead, onDie } = {}) {
  const { aim, terms = [], board, prompt, moment } = scene;
  const isNew = scene.throw?.number !== landed;
  landed = scene.throw?.number;
  hand.parentElement?.setAttribute("data-board", board.kind);
  const row = instead ?? tag("div.in-hand", dice(scene, onDie));
  const said = terms.length > MOST_TERMS ? [ngettext("{n} house rule", "{n} house rules", terms.length)] : terms;
  update(
    hand,
    tag(
      "div.legend",
      aim && tag("span.aim", icon("flag"), aim),
      said.length > 0 && tag("span.terms", said.join(" · ")),
      keyTo(board.faces),
    ),
    tag("div.landing", { "--count": Math.max(3, diceIn(row)) }, row),
    tag(
      "div.news",
      moment && moment.kind !== "win" && tag(`b.moment.${moment.kind}`, moment.text),
      news(scene),
      throwsLeft(scene),
      (scene.stake > 0 || !prompt?.risk?.why_no_stop) && prompt?.risk && gauge,
    ),
  );
  if (prompt?.risk && !instead) showRisk(prompt.risk, []);
  if (isNew) land();
}

/** The frame that shows the throw has it in the air. The styles take it down from there. */
function land() {
  hand.classList.add("in-the-air");
  afterPainting(() => hand.classList.remove("in-the-air"));
}

/** @param {Child} child @returns {number} */
function diceIn(child) {
  if (typeof child === "string") return 0;
  if (!("name" in child)) return /** @type {Element} */ (child).querySelectorAll(".die, .crop").length;
  return child.name === "span.die" ? 1 : child.children.reduce((count, each) => count + diceIn(each), 0);
}

/** For the dice that are held, or else the least that any keep would have. @param {Risk} risk @param {number[]} kept */
export function showRisk({ label, by_keep: byKeep }, kept) {
  const chance = byKeep[kept.join(" ")] ?? Math.min(...Object.values(byKeep));
  hide(gauge, chance === 0);
  update(gauge, icon("bust"), tag("span", `${label}:`), tag("b", percent(chance)));
}

/** @param {Scene} scene @param {((call: Call, place: number) => void) | undefined} onDie */
function dice(scene, onDie) {
  const blanks = (/** @type {number} */ count) => range(count).map(() => tag("span.at-work", die(null)));
  if (scene.prompt?.secret || scene.prompt?.offers.some(({ uncovered }) => uncovered)) return cup();
  if (!scene.throw) return blanks(scene.dice);
  const { aside, dice: thrown, to_come: toCome, number } = scene.throw;
  const call = scene.log.find((each) => each.number === number);
  // So that no two arrows point at each other.
  const side = (/** @type {number} */ place) => SIDES[thrown[place].effect ?? ""] ?? 0;
  const places = range(thrown.length).sort((one, other) => side(one) - side(other));
  const shown = places.map((place) => {
    const each = thrown[place];
    const label = _("{face}. Tap to correct it", { face: faceName(each.face) });
    const picture = dieAtWork(each, scene);
    return onDie && call && call.source !== "robot"
      ? tag("button.die-button", { type: "button", "aria-label": label, onclick: () => onDie(call, place) }, picture)
      : picture;
  });
  return [setAside(aside), shown, blanks(toCome)];
}

/** @param {number[]} faces */
export const setAside = (faces) =>
  faces.length > 0 && tag("span.set-aside", { role: "group", "aria-label": _("Set aside") }, faces.map(die));

const cup = () =>
  tag(
    "svg.cup",
    { viewBox: "0 0 100 100", ...labelled(_("The dice are under the cup")) },
    tag("path", { d: "M24 4h52l12 80H12z" }),
    tag("rect", { x: 6, y: 82, width: 88, height: 14, rx: 6 }),
    tag("text", { x: 50, y: 64 }, "?"),
  );

/** What came of the latest move that had a result. @param {Scene} scene */
function news(scene) {
  const since = scene.log.filter(({ number }) => number >= (scene.throw?.number ?? 0));
  const last = since.pop();
  if (!last) return null;
  const scored = last.events.filter(({ kind }) => kind === "scored");
  const moved = last.events.some(({ kind }) => kind === "transferred") ? scene.transfers : [];
  const pills = [
    ...scored.map((event) => gain(event, scene, scored.length === 1)),
    ...moved.map((each) => transfer(each, scene)),
  ];
  if (pills.length) return [pills.slice(0, MOST_NEWS), pills.length > MOST_NEWS && tag("span.pill", "…")];
  if (last.text.startsWith("keep")) return null;
  const said = last.faces ? last.events.map(({ sentence }) => sentence) : [last.sentence];
  return said
    .slice(0, scene.board.kind === "throws" ? 2 : 1)
    .map((sentence) => tag("span.said", { class: last.faces && "of-the-dice" }, sentence));
}

/** @param {GameEvent} event @param {Scene} scene @param {boolean} withItsReason */
const gain = ({ player, amount, reason }, scene, withItsReason) =>
  tag(
    "span.pill",
    party(player, scene),
    tag("b", signed(amount)),
    withItsReason && reason && tag("span.why", `(${reason})`),
  );

/** @param {Transfer} transfer @param {Scene} scene */
const transfer = ({ giver, receiver, amount }, scene) =>
  tag(
    "span.pill.transfer",
    party(giver, scene),
    tag("b", amount),
    token(scene.board.unit),
    icon("arrow"),
    party(receiver, scene),
  );

/** @param {Scene} scene */
function throwsLeft({ throw: last }) {
  const left = last?.throws_left ?? null;
  if (left === null) return null;
  const dots = range(Math.min(left, 6)).map(() => tag("i"));
  return tag(
    "span.throws-left",
    dots,
    left ? ngettext("{n} throw left", "{n} throws left", left) : _("No throws left"),
  );
}
