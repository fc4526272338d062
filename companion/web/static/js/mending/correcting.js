// Putting a move right. The server drafts what would follow, and asks until the draft is whole and agreed.

import { theTable } from "../base/shapes.js";
import { attempt } from "../connection.js";
import { choosing } from "../controls/choosing.js";
import { pad } from "../controls/pad.js";
import { closeDialogs, openDialog, toast } from "../dialog.js";
import { button, el, fill } from "../dom.js";
import { _ } from "../words.js";
import { preview, question } from "./preview.js";

/** @import { Call, Face } from "../base/shapes.js" */
/** @typedef {{ game: number, number: number, was: string, answers?: string[], [more: string]: unknown }} Correction */

/** @param {Call} call */
export const mayHandOver = (call) => Boolean(call.faces) && !call.uncovered && theTable().seats.length > 1;

/** @param {Call} call @param {number} place */
export function correctDie(call, place) {
  const named = naming(call);
  /** @param {Face[]} faces */
  const onThrow = (faces) => mend({ ...named, move: `roll ${faces.join(" ")}` }, dialog);
  const offer = /** @type {any} */ ({
    ...call,
    lettersAlone: theTable().board.letters,
    count: call.faces?.length,
    doubtful: [place],
    onThrow,
  });
  /** @type {HTMLDialogElement} */
  const dialog = openDialog(_("What does the die show?"), () => [
    pad(offer),
    mayHandOver(call) && button(_("This was the next player’s throw"), () => mend(named, dialog)),
  ]);
}

/** @param {Call} call */
export function changeChoice(call) {
  const named = naming(call);
  /** @param {string} move */
  const send = (move) => mend({ ...named, move }, dialog);
  /** @type {HTMLDialogElement} */
  const dialog = openDialog(_("What should it have been?"), () => [
    el("p", call.sentence),
    choosing({ choices: call.other_choices, verb: "pick", send }),
  ]);
}

/** @param {Call} call */
export const handOver = (call) => mend(naming(call));

/** @param {Call} call @returns {Correction} */
const naming = (call) => ({ game: theTable().number, number: call.number, was: call.text });

/**
 * Resolves to whether the server took it.
 * @param {Correction} correction
 * @param {HTMLDialogElement} [askedIn]
 */
async function mend(correction, askedIn) {
  const { error, draft } = await attempt("/page/corrections", correction);
  if (draft) askedIn?.close();
  if (error) toast(error);
  else if (draft) showDraft(draft, correction);
  else closeDialogs();
  return !error;
}

/** @param {import("./preview.js").Draft} draft @param {Correction} correction */
function showDraft(draft, correction) {
  if (!document.querySelector("dialog[open] .draft")) openDialog(_("Putting it right"), () => el("div.draft"));
  const sheet = /** @type {HTMLElement} */ (document.querySelector("dialog[open] .draft"));
  /** @param {object} more */
  const goOn = (more) => mend({ ...correction, may_drop: null, ...more });
  const cancel = () => sheet.closest("dialog")?.close();
  fill(sheet, draft.question ? question(draft.question, correction.answers ?? [], goOn) : preview(draft, goOn, cancel));
}
