// What a die does, as a picture: it sends a chip, spoils the turn, or scores.

import { tag } from "../base/sketch.js";
import { icon } from "../dom.js";
import { die, FACES, labelled, looksOf, token } from "../pieces.js";
import { _, signed } from "../words.js";
import { BOX } from "./acts.js";

/** @import { Effect, Scene, ThrownDie } from "../base/shapes.js" */

/** @type {Record<string, string>} */
const MEANINGS = {
  left: _("to the left"),
  pot: _("to the pot"),
  right: _("to the right"),
  wild: _("takes a chip"),
  bust: _("loses the points"),
  scores: _("scores"),
};
// Left and right are the thrower's, so their signs go round the table and not across the screen.
/** @type {Record<string, string>} */
const SIGNS = { left: "clockwise", pot: "bowl", right: "clockwise", wild: "wild", bust: "bust", scores: "star" };
const ASIDE = 0.9; // Radians.
/** @type {Record<number, string>} */
const LETTER_OF = { 1: "W", 4: "L", 5: "C", 6: "R" };

/** @param {string | null} name Null is the pot. @param {Scene} scene */
export function party(name, { cast }) {
  if (name === null) return tag("span.avatar", { class: "the-pot", ...labelled(_("Pot")) }, icon("bowl"));
  if (name === BOX) return tag("span.avatar", { class: "the-pot", ...labelled(_("The box")) }, icon("carton"));
  const character = cast.find((each) => each.name === name);
  return tag(character ? "span.avatar" : "span", { ...(character && looksOf(character)), ...labelled(name) });
}

/** @param {ThrownDie} thrown */
export function dieAtWork({ face, effect }) {
  const kind = typeof effect === "number" ? (effect > 0 ? "scores" : "costs") : effect;
  return tag("span.at-work", { class: kind }, die(face), effect !== null && effect !== "idle" && sign(effect));
}

/**
 * A die that has turned into an arrow, with the chip that it sends and who gets it.
 * @param {ThrownDie} thrown
 * @param {number} heading In radians, clockwise from the right.
 * @param {Scene} scene
 */
export function dieSending({ face, effect, to = null }, heading, scene) {
  const turned = `rotate(${Math.round((heading * 180) / Math.PI)})`;
  const arrow = tag("path", { d: "M-46-19H10v-19L52 0 10 38V19h-56z", transform: turned });
  // The receiver and the die stand beside the arrow, on the side that is nearest to level.
  const aside = heading + (Math.sin(2 * heading) > 0 ? -1 : 1) * ASIDE;
  return tag(
    "span.at-work.sends",
    { class: `to-${effect}`, "--dx": Math.cos(aside).toFixed(2), "--dy": Math.sin(aside).toFixed(2) },
    tag(
      "span.journey",
      tag("svg.big-arrow", { viewBox: "-50 -50 100 100", ...labelled(MEANINGS[String(effect)]) }, arrow),
      token(scene.board.unit),
      party(to, scene),
    ),
    die(face),
  );
}

/** @param {Effect} effect */
export function sign(effect) {
  if (typeof effect === "number") return tag("b.sign", signed(effect));
  return tag(`span.sign.${effect}-sign`, labelled(MEANINGS[effect]), icon(SIGNS[effect]));
}

/** Of the faces that do more than count their pips. @param {{ faces: Record<number, Effect>, letters: boolean }} board */
export function keyTo({ faces, letters }) {
  const entries = FACES.filter((face) => faces[face] !== undefined && faces[face] !== face);
  return (
    entries.length > 0 &&
    tag(
      "span.face-key",
      entries.map((face) => tag("span", die(letters ? LETTER_OF[face] : face), sign(faces[face]))),
    )
  );
}
