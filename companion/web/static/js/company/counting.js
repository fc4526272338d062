// A player who counts first is asked for the sum of their dice, and the table is covered meanwhile.
import { theCompany, theTable } from "../base/shapes.js";
import { tag, update } from "../base/sketch.js";
import { change } from "../connection.js";
import { hide, range } from "../dom.js";
import { party } from "../felt/effects.js";
import { die, labelled } from "../pieces.js";
import { sayAtOnce } from "../voice/croupier.js";
import { _ } from "../words.js";

const ANSWERS = 4;
const SOLVED_MS = 900; // The answer is shown for so long, and a second tap does not land on the table.
const SCRAMBLE = Math.SQRT2;
// Where each face has its pips, on a grid of nine.
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

const cover = /** @type {HTMLElement} */ (document.getElementById("counting"));
let asked = { version: -1, wrong: /** @type {number[]} */ ([]), isSolved: false, typed: "" };

const sumOf = (/** @type {number[]} */ dice) => dice.reduce((sum, face) => sum + face, 0);

/** Shows or takes away the question, and returns whether the table is covered. @param {boolean} mayAnswer */
export function showCounting(mayAnswer) {
  const { to_add_up: task, version } = theTable();
  const isCovered = Boolean(task) && (theCompany()?.counted ?? -1) < version;
  hide(cover, !isCovered);
  document.body.classList.toggle("is-counting", isCovered);
  if (task && isCovered && asked.version !== version) {
    asked = { version, wrong: [], isSolved: false, typed: "" };
    draw(task, asked, mayAnswer);
    sayAtOnce([{ text: cover.querySelector("h2")?.textContent ?? "" }]);
  }
  return isCovered;
}

/** @param {{ player: string, dice: number[] }} task @param {typeof asked} question @param {boolean} mayAnswer */
function draw(task, question, mayAnswer) {
  const { player, dice } = task;
  const { version, wrong, isSolved } = question;
  const sum = sumOf(dice);
  const lowest = Math.max(1, sum - Math.floor(ANSWERS * ((version * SCRAMBLE) % 1))); // The same on every screen.
  /** @param {number} number */
  const answer = async (number) => {
    if (question.isSolved) return;
    question.isSolved = number === sum;
    if (!question.isSolved) wrong.push(number);
    draw(task, question, mayAnswer);
    sayAtOnce([{ text: question.isSolved ? String(sum) : _("Let us count the pips") }]);
    if (!question.isSolved) return;
    await new Promise((go) => setTimeout(go, SOLVED_MS));
    question.isSolved = await change("/page/counted", {}, version);
    if (question === asked) draw(task, question, mayAnswer);
  };
  /** @param {number} number */
  const key = (number) =>
    tag(
      "button",
      {
        type: "button",
        class: isSolved && number === sum && "right",
        disabled: wrong.includes(number),
        onclick: () => answer(number),
      },
      number,
    );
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
      tag("button.skip", { type: "button", onclick: () => answer(sum) }, _("Show me")),
    ],
  );
}

/** Digits answer the question, and no key reaches the table behind it. @param {KeyboardEvent} event */
function onKey(event) {
  if (!cover.offsetParent || document.querySelector("dialog[open]")) return;
  event.stopImmediatePropagation();
  asked.typed += event.key;
  const keys = /** @type {HTMLElement[]} */ ([...cover.querySelectorAll(".sums button")]);
  const meant = keys.find(({ textContent }) => textContent && asked.typed.endsWith(textContent));
  if (meant) asked.typed = "";
  meant?.click();
}

addEventListener("keydown", onKey, true);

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
