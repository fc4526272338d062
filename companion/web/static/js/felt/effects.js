// What a die does, as a picture: it sends a chip, spoils the turn, or scores.

import { tag } from "../base/sketch.js";
import { icon } from "../dom.js";
import { die, FACES, labelled, looksOf, token } from "../pieces.js";
import { _, signed } from "../words.js";

/** @import { Effect, Scene, ThrownDie } from "../base/shapes.js" */

/** @type {Record<string, string>} */
const MEANINGS = {
  left: _("to the left"),
  pot: _("to the pot"),
  right: _("to the right"),
  bust: _("loses the points"),
  scores: _("scores"),
};
/** @type {Record<string, number>} */
const HEADINGS = { right: 0, pot: 90, left: 180 };

/** @param {string | null} name Null is the pot. @param {Scene} scene */
export function party(name, { seats }) {
  const seat = seats.find((each) => each.name === name);
  if (name === null) return tag("span.avatar", { class: "the-pot", ...labelled(_("Pot")) }, icon("bowl"));
  return tag(seat ? "span.avatar" : "span", { ...(seat && looksOf(seat)), ...labelled(name) });
}

/** @param {ThrownDie} thrown @param {Scene} scene */
export function dieAtWork({ face, effect, to = null }, scene) {
  const heading = HEADINGS[String(effect)];
  if (heading === undefined) {
    const kind = typeof effect === "number" ? (effect > 0 ? "scores" : "costs") : effect;
    return tag("span.at-work", { class: kind }, die(face), effect !== null && effect !== "idle" && sign(effect));
  }
  const arrow = tag("path", { d: "M-42-22H6v-24L48 0 6 46V22h-48z", transform: `rotate(${heading})` });
  return tag(
    "span.at-work.sends",
    { class: `to-${effect}` },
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
  return tag(
    `span.sign.${effect}-sign`,
    labelled(MEANINGS[effect]),
    icon({ bust: "bust", scores: "star", pot: "bowl" }[String(effect)] ?? "arrow"),
  );
}

/** Of the faces that do more than count their pips. @param {Record<number, Effect>} faces */
export function keyTo(faces) {
  const entries = FACES.filter((face) => faces[face] !== undefined && faces[face] !== face);
  return (
    entries.length > 0 &&
    tag(
      "span.face-key",
      entries.map((face) => tag("span", die(face), sign(faces[face]))),
    )
  );
}
