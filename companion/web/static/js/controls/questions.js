// The camera's questions that one big button answers: whose throw it was, and what was thrown.
import { change } from "../connection.js";
import { button, el } from "../dom.js";
import { badge, die } from "../pieces.js";
import { _ } from "../words.js";

/** @import { Seat } from "../shapes.js" */
/** @typedef {{ faces: (number | string)[], kept: number[] | null }} Option */
/**
 * @typedef {object} Asked
 * @property {number} throw Its number, so that a late tap cannot answer for the next one.
 * @property {string} question
 * @property {string} answer
 * @property {string[]} players
 * @property {Option[]} options
 * @property {{ face: number | string }[]} dice
 */

/** @param {Asked} asked @param {number | null} option */
const answer = (asked, option) => change("/page/camera/answer", { throw: asked.throw, option });

/** @param {Asked} asked */
export const dismissal = (asked, label = _("It does not count")) => button(label, () => answer(asked, null));

/** @param {Asked} asked @param {Seat[]} seats */
export function whoseThrow(asked, seats) {
  const { question, players, dice } = asked;
  const crowded = players.length > 4;
  /** @param {Seat} seat */
  const choice = (seat) =>
    button([!crowded && badge(seat), el("bdi", seat.name)], () =>
      change("/page/camera/thrower", { throw: asked.throw, player: seat.name }),
    );
  const faces = dice.map(({ face }) => die(face));
  return el(
    "div.question.whose",
    el("p", { role: "status" }, question),
    el("div.slots", faces),
    el("div.throwers", { class: crowded && "crowded" }, seats.filter(({ name }) => players.includes(name)).map(choice)),
    dismissal(asked),
  );
}

/** The likeliest answers, each with its dice. @param {Asked} asked */
export function likeliestAnswers(asked) {
  const { question, options } = asked;
  const isAboutALean = asked.answer === "flat";
  /** @param {string} label @param {(number | string)[]} faces */
  const row = (label, faces) => el("span.labelled", el("span", label), el("span.dice", faces.map(die)));
  /** @param {Option} option @param {number} place */
  const contents = ({ faces, kept }, place) => {
    if (isAboutALean) return place ? _("It leans") : row(_("It lies flat"), faces);
    return [kept?.length ? row(_("Kept"), kept) : null, row(_("Thrown"), faces)];
  };
  const buttons = options.map((option, place) => button(contents(option, place), () => answer(asked, place)));
  return el(
    "div.question",
    el("p", { role: "status" }, question),
    el("div.answers", buttons, options.length < 2 && dismissal(asked)),
    options.length > 1 && dismissal(asked, isAboutALean ? _("Throw again") : _("Neither")),
  );
}
