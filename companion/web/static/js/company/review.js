// After a game: each player's luck and skill, and the choices that cost them most.

import { openDialog } from "../dialog.js";
import { el, fill } from "../dom.js";
import { badge, die } from "../pieces.js";
import { _, signed } from "../words.js";
import { askTheCoach } from "./asking.js";
import { THINKING } from "./thinking.js";

/** @typedef {{ when: string, dice: number[], text: string }} Slip */
/** @typedef {{ name: string, luck: number, skill: number | null, summary: string, slips: Slip[] }} Account */

/** @param {string} path @param {object} question @param {() => boolean} isCurrent */
export async function openReview(path, question = {}, isCurrent = () => true) {
  const place = el("div.review", { tabindex: 0 }, el("p", { role: "status" }, THINKING));
  const dialog = openDialog(_("Luck and skill"), () => place);
  const review = await askTheCoach(path, question, () => place.isConnected && isCurrent());
  if (!review) return dialog.close();
  if (review.error) return fill(place, el("p", { role: "alert" }, review.error));
  const figures = review.players.flatMap((/** @type {Account} */ { luck, skill }) => [luck, skill ?? 0]);
  const largest = Math.max(1, ...figures.map(Math.abs));
  fill(
    place,
    el("p", review.key),
    review.players.map((/** @type {Account} */ each) => account(each, largest, review.cast)),
  );
}

/** @param {Account} account @param {number} largest @param {{ name: string }[]} cast */
function account({ name, luck, skill, summary, slips }, largest, cast) {
  /** @param {string} label @param {number} figure */
  const bar = (label, figure) => [
    el("dt", label),
    el("dd.scale", el("i", { class: figure < 0 && "loss", "--size": Math.abs(figure) / largest })),
    el("dd", signed(figure)),
  ];
  const slip = (/** @type {Slip} */ { when, dice, text }) =>
    el("li", el("b", when), el("span.dice", dice.map(die)), el("p", text));
  return el(
    "section.paper",
    el("h3", badge(cast.find((seat) => seat.name === name)), el("bdi", name)),
    el("dl", bar(_("Luck"), luck), skill !== null && bar(_("Skill"), skill)),
    el("small", summary),
    slips.length > 0 && el("ol", slips.map(slip)),
  );
}
