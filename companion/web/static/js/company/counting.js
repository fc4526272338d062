// A player who counts first is asked for the sum of their dice, and the table is covered meanwhile.
import { theCompany, theTable } from "../base/shapes.js";
import { tag, update } from "../base/sketch.js";
import { hide, range } from "../dom.js";
import { party } from "../felt/effects.js";
import { die, labelled } from "../pieces.js";
import { ask } from "../requests.js";
import { speakUp } from "../voice/croupier.js";
import { _ } from "../words.js";

const ANSWERS = 4;
// Where each face has its pips, on a grid of nine.
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

const cover = /** @type {HTMLElement} */ (document.getElementById("counting"));
/** @type {{ version: number, lowest: number, wrong: number[] } | null} */
let asked = null;

const sumOf = (/** @type {number[]} */ dice) => dice.reduce((sum, face) => sum + face, 0);

/** Shows or takes away the question, and returns whether the table is covered. @param {boolean} mayAnswer */
export function showCounting(mayAnswer) {
  const { to_add_up: task, version } = theTable();
  const isCovered = Boolean(task) && (theCompany()?.counted ?? -1) < version;
  hide(cover, !isCovered);
  document.body.classList.toggle("is-counting", isCovered);
  if (task && isCovered && asked?.version !== version) {
    asked = { version, lowest: Math.max(1, sumOf(task.dice) - Math.floor(Math.random() * ANSWERS)), wrong: [] };
    draw(task, asked, mayAnswer);
    speakUp(_("{name}, how many is that?", { name: task.player }));
  }
  return isCovered;
}

/** @param {{ player: string, dice: number[] }} task @param {NonNullable<typeof asked>} question @param {boolean} mayAnswer */
function draw(task, question, mayAnswer) {
  const { player, dice } = task;
  const { version, lowest, wrong } = question;
  const show = () => ask("/page/counted", { version });
  /** @param {number} number */
  const answer = (number) => {
    if (number === sumOf(dice)) return show();
    wrong.push(number);
    draw(task, question, mayAnswer);
    speakUp(_("Let us count the pips"));
  };
  /** @param {number} number */
  const key = (number) =>
    tag("button", { type: "button", disabled: wrong.includes(number), onclick: () => answer(number) }, number);
  update(
    cover,
    tag(
      "h2",
      party(player, theTable()),
      wrong.length ? _("Let us count the pips") : _("{name}, how many is that?", { name: player }),
    ),
    tag(
      "div.to-count",
      { class: dice.length > 3 && "many" },
      dice.map((face, place) => (wrong.length ? numbered(face, sumOf(dice.slice(0, place))) : die(face))),
    ),
    mayAnswer && [
      tag(
        "div.sums",
        range(ANSWERS).map((n) => key(lowest + n)),
      ),
      tag("button.skip", { type: "button", onclick: show }, _("Show me")),
    ],
  );
}

/** A die whose pips are numbered on from those before it. @param {number} face @param {number} before */
const numbered = (face, before) =>
  tag(
    "span.numbered",
    labelled(
      range(face)
        .map((n) => before + n + 1)
        .join(", "),
    ),
    PIPS[face].map((place, n) =>
      tag(
        "b",
        { "--row": Math.floor(place / 3) + 1, "--column": (place % 3) + 1, "--nth": before + n },
        before + n + 1,
      ),
    ),
  );
