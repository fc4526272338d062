// The last throw, large on the felt: what each die did, what came of it, and what another would risk.

import { tag, update } from "../base/sketch.js";
import { claimed, cup } from "../boards/cups.js";
import { afterPainting, el, hide, icon, range } from "../dom.js";
import { die, faceName } from "../pieces.js";
import { _, ngettext, percent } from "../words.js";
import { actOf, isCelebrating, onRepaint, turnTo } from "./acts.js";
import { dieAtWork, dieSending, keyTo } from "./effects.js";
import { news } from "./news.js";
import { headingOf } from "./stage.js";

/** @import { Act, Call, Risk, Scene, ThrownDie } from "../base/shapes.js" */
/** @import { Child } from "../base/sketch.js" */
/**
 * @typedef {object} Parts
 * @property {Element | null} [instead] Of the dice: those to keep, or those that are asked about.
 * @property {(call: Call, place: number) => void} [onDie]
 */

const MOST_TERMS = 3;

const hand = /** @type {HTMLElement} */ (document.getElementById("hand"));
const gauge = el("span.risk");
/** @type {{ scene: Scene, parts: Parts } | undefined} */
let shown;

onRepaint(() => shown && draw(actOf(shown.scene), shown.parts));

/** It comes after `showStage`, since its arrows point the same way as the stage's. @param {Scene} scene @param {Parts} parts */
export function showHand(scene, parts = {}) {
  const isNew = scene.throw?.number !== shown?.scene.throw?.number;
  shown = { scene, parts };
  draw(actOf(scene), parts);
  if (scene.prompt?.risk && !parts.instead) showRisk(scene.prompt.risk, []);
  if (isNew) land();
}

/** @param {Act} act @param {Parts} parts */
function draw(act, { instead, onDie }) {
  const { aim, terms = [], board, prompt } = act;
  const row = instead ?? tag("div.in-hand", dice(act, onDie));
  const said = terms.length > MOST_TERMS ? [ngettext("{n} house rule", "{n} house rules", terms.length)] : terms;
  update(
    hand,
    tag(
      "div.legend",
      aim && tag("span.aim", icon("flag"), aim),
      said.length > 0 && tag("span.terms", said.join(" · ")),
      keyTo(board),
    ),
    tag("div.landing", { "--count": Math.max(3, diceIn(row)) }, row),
    tag("div.news", news(act), throwsLeft(act), (act.stake > 0 || !prompt?.risk?.why_no_stop) && prompt?.risk && gauge),
    act.payments.stages.length > 1 && otherStage(act),
  );
}

/** Goes on to the deal, or back to the win for whoever has not yet moved their chips. @param {Act} act */
function otherStage({ isDealing }) {
  const label = isDealing ? _("Show the round’s end again") : _("Deal");
  const onclick = () => turnTo(isDealing ? 0 : 1);
  return tag(
    "button.other-stage",
    { type: "button", "aria-label": label, onclick },
    icon(isDealing ? "crown" : "deal"),
  );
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

/** @param {Act} act @param {Parts["onDie"]} onDie */
function dice(act, onDie) {
  const blanks = (/** @type {number} */ count) => range(count).map(() => tag("span.at-work", die(null)));
  const isHidden = act.prompt?.secret || act.prompt?.offers.some(({ uncovered }) => uncovered);
  const wasJustLifted = act.throw && act.throw.number === act.log[act.log.length - 1]?.number;
  if (isHidden && !wasJustLifted) return [cup("?"), act.claim && claimed(act.claim)];
  if (!act.throw || act.isDealing) return blanks(act.dice);
  const { aside, dice: thrown, to_come: toCome, number, player } = act.throw;
  const call = act.log.find((each) => each.number === number);
  const hasArrows = !isCelebrating(act);
  const headings = thrown.map(({ to }) => (to === undefined || !hasArrows ? null : headingOf(player, to)));
  // So that no two arrows point at each other.
  const side = (/** @type {number} */ place) => Math.cos(headings[place] ?? Math.PI / 2);
  const places = range(thrown.length).sort((one, other) => side(one) - side(other));
  const shown = places.map((place) => {
    const [each, heading] = [thrown[place], headings[place]];
    const label = _("{face}. Tap to correct it", { face: faceName(each.face) });
    const picture = heading === null ? dieAtWork(atRest(each)) : dieSending(each, heading, act);
    return onDie && call && call.source !== "robot"
      ? tag("button.die-button", { type: "button", "aria-label": label, onclick: () => onDie(call, place) }, picture)
      : picture;
  });
  return [setAside(aside), shown, blanks(toCome), act.throw.uncovered && tag("span.lifting", cup())];
}

/** @param {ThrownDie} thrown */
const atRest = (thrown) => (thrown.to === undefined ? thrown : { ...thrown, effect: null });

/** @param {number[]} faces */
export const setAside = (faces) =>
  faces.length > 0 && tag("span.set-aside", { role: "group", "aria-label": _("Set aside") }, faces.map(die));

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
