// A correction that is not yet made: what it must ask, and what it will change.

import { theTable } from "../base/shapes.js";
import { callEntry } from "../calls.js";
import { betting, covering } from "../controls/betting.js";
import { bidding } from "../controls/bidding.js";
import { choosing } from "../controls/choosing.js";
import { keeping } from "../controls/keeping.js";
import { pad } from "../controls/pad.js";
import { builder } from "../controls/solving.js";
import { button, el, primary } from "../dom.js";
import { _, ngettext } from "../words.js";

/** @import { Call, Face, Prompt } from "../base/shapes.js" */
/** @typedef {{ prompt: Prompt, round: number, is_reopened: boolean, so_far: Call[], was: Call | null, faces: Face[] }} Question */
/**
 * @typedef {object} Draft
 * @property {Question | null} question
 * @property {number} drops
 * @property {Call[]} dropped
 * @property {Call[]} changed
 * @property {boolean} took_a_late_move
 * @property {string[]} settlement
 * @property {string | null} turn
 */
/** @typedef {(more: object) => Promise<boolean>} GoOn */

/** @type {Record<string, (offer: any) => unknown>} */
const CONTROLS = { throwing: pad, choosing, bidding, keeping, betting, covering, solving: builder };

/** @param {Question} asked @param {string[]} answers @param {GoOn} goOn */
export function question({ prompt, round, is_reopened: isReopened, so_far: soFar, was, faces }, answers, goOn) {
  /** @param {string} move */
  const send = (move) => goOn({ answers: [...answers, move] });
  /** @param {Face[]} thrown */
  const onThrow = (thrown) => send(`roll ${thrown.join(" ")}`);
  const name = prompt.player;
  const heading = round > 1 ? _("{name}’s turn in round {round}", { name, round }) : _("{name}’s turn", { name });
  const more = { send, onThrow, faces, confirm: _("That’s right"), guess: [], lettersAlone: theTable().board.letters };
  return [
    isReopened && el("p", _("That round is no longer over. Finish it here, or drop the later moves.")),
    el("h3", heading),
    soFar.length > 0 && inOrder(soFar),
    was && el("div.dropped", el("small", _("This no longer fits:")), inOrder([was])),
    el("p.asked", { role: "status" }, prompt.question),
    prompt.offers.map((offer) => CONTROLS[offer.kind]({ ...offer, ...more })),
    button(_("Drop the later moves, and play on from here"), () => goOn({ drops_the_rest: true }), { class: "small" }),
  ];
}

/** @param {Draft} draft @param {GoOn} goOn @param {() => void} cancel */
export function preview({ drops, dropped, changed, took_a_late_move: tookALateMove, settlement, turn }, goOn, cancel) {
  const warning = ngettext("{n} move no longer fits and is dropped", "{n} moves no longer fit and are dropped", drops);
  const shiftAll = () => goOn({ shifts_all: true, answers: [] });
  return [
    changed.length > 0 && [el("h3", _("It becomes")), inOrder(changed)],
    tookALateMove && button(_("No, the next player finished that turn"), shiftAll, { class: "small" }),
    drops > 0 && el("div.dropped", el("h3", warning), inOrder(dropped)),
    (settlement.length > 0 || turn) &&
      el("div.mended", settlementList(settlement), turn && el("p", _("Then it is {name}’s turn.", { name: turn }))),
    el(
      "div.row.verdict",
      button(_("Cancel"), cancel),
      primary(_("Correct it"), () => goOn({ may_drop: drops })),
    ),
  ];
}

/** @param {string[]} sentences */
export function settlementList(sentences) {
  const lines = sentences.map((sentence) => el("li", sentence));
  return lines.length > 0 && el("ul.settlement", lines);
}

/** @param {Call[]} calls */
const inOrder = (calls) =>
  el(
    "ol.calls",
    calls.map((call) => callEntry(call, theTable().cast)),
  );
