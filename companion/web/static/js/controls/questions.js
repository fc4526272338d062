// The camera's questions that one big button answers: whose throw it was, and what was thrown.
import { change } from "../connection.js";
import { button, el, primary } from "../dom.js";
import { badge, die } from "../pieces.js";
import { _, ngettext } from "../words.js";

/** @import { Seat } from "../base/shapes.js" */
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

/** @param {Asked} asked @param {number} count Of the whole throw. */
export const throwAgain = (asked, count) => dismissal(asked, count > 1 ? _("Throw all again") : _("Throw again"));

/** The likeliest answers, each with its dice. @param {Asked} asked */
export function likeliestAnswers(asked) {
  const { question, options, dice } = asked;
  const [isAboutALean, isYesOrNo] = [asked.answer === "flat", options.length === 1];
  const leaning = dice.length - options[options.length - 1].faces.length;
  /** @param {string} label @param {(number | string)[]} faces */
  const row = (label, faces) => el("span.labelled", el("span", label), el("span.dice", faces.map(die)));
  /** @param {Option} option @param {number} place */
  const contents = ({ faces, kept }, place) => {
    if (asked.answer === "wild")
      return place ? row(_("Letter dice"), ["L", "C", "R", "."]) : row(_("Plain dice"), [1, 2, 3, 4]);
    if (isAboutALean && place) return ngettext("It leans", "They lean", leaning);
    if (isAboutALean) return row(ngettext("It lies flat", "They lie flat", leaning), faces);
    if (!kept?.length) return row(isYesOrNo ? _("Yes") : _("Thrown"), faces);
    return [isYesOrNo && el("b", _("Yes")), row(_("Kept"), kept), row(_("Thrown"), faces)];
  };
  const buttons = options.map((option, place) =>
    (isYesOrNo ? primary : button)(contents(option, place), () => answer(asked, place)),
  );
  return el(
    "div.question",
    el("p", { role: "status" }, question),
    el("div.answers", buttons, isYesOrNo && dismissal(asked, _("No"))),
    !isYesOrNo && (asked.answer !== "thrown" ? throwAgain(asked, dice.length) : dismissal(asked, _("Neither"))),
  );
}
