// The list of games, and tidying it. After a change the page is loaded anew, since the sums change too.

import { isKeeper } from "../base/keeper.js";
import { openReview } from "../company/review.js";
import { confirmed, openDialog } from "../dialog.js";
import { button, el, fill } from "../dom.js";
import { die } from "../pieces.js";
import { ask, request } from "../requests.js";
import { _ } from "../words.js";
import { importTranscript } from "./importing.js";

/** @typedef {{ number: number, name: string, live: boolean, won: boolean, leftOut: boolean }} Game */

const PATIENCE_MS = 60000;

const chooser = /** @type {HTMLInputElement} */ (document.getElementById("transcript"));

/** @type {Record<string, (game: Game) => unknown>} */
const ACTIONS = {
  more: openChoices,
  resume,
  restore: ({ number }) => tidy("marks", { number, deleted: false }),
  choose: () => chooser.click(),
  erase: async () => {
    const gone = _("All the deleted games are erased, from the backups too, and can no longer be restored.");
    const damaged = _("Damaged files that were set aside are deleted, if the games cannot be taken out of them.");
    const warning = document.querySelector("[data-damaged-files]") ? `${gone} ${damaged}` : gone;
    if (await confirmed(_("Erase them for good?"), warning, _("Erase them"))) tidy("erase-deleted");
  },
  newEvening: () => tidy("new-evening"),
  longerEvening: async () => {
    const text = _("Its games will count in these standings.");
    if (await confirmed(_("Add the evening before?"), text, _("Add it"))) tidy("longer-evening");
  },
};

/** @param {string} what */
async function tidy(what, body = {}) {
  if (await ask(`/history/${what}`, body, PATIENCE_MS)) location.reload();
}

/** @param {Game} game */
async function resume({ number }) {
  if (await ask("/page/resume", { number }, PATIENCE_MS)) location.assign("/");
}

/** @param {Game} game */
function openChoices(game) {
  const { number, name, live, won, leftOut } = game;
  const counting = leftOut ? _("Count it in the wins") : _("Leave it out of the wins");
  openDialog(name, () =>
    el(
      "div.game-choices",
      el("a.button", { href: `/history/${number}` }, _("Step through it")),
      won && button(_("Luck and skill"), () => openReview(`/page/review/${number}`)),
      el("a.button", { href: `/history/${number}/transcript` }, _("Download the transcript")),
      !live && button(_("Put it back on the table"), () => resume(game)),
      isKeeper && (won || leftOut) && button(counting, () => tidy("marks", { number, left_out: !leftOut })),
      isKeeper && button(_("Delete"), () => remove(game), { class: "danger" }),
    ),
  );
}

/** @param {Game} game */
async function remove(game) {
  const answer = await ask("/history/marks", { number: game.number, deleted: true }, PATIENCE_MS);
  if (!answer) return;
  sessionStorage.deleted = JSON.stringify({ ...game, version: answer.version });
  location.reload();
}

/** @param {Game & { version: number }} game */
function offerUndo({ number, name, live, version }) {
  const undo = async () => {
    if (!(await ask("/history/marks", { number, deleted: false }, PATIENCE_MS))) return;
    if (live) await request("/page/resume", { number, version }); // It stays parked if another game has begun.
    location.reload();
  };
  document.body.classList.add("with-undo");
  document.body.append(el("p.undo", { role: "status" }, _("{name} was deleted.", { name }), button(_("Undo"), undo)));
}

/** @param {Element | null} row @returns {Game} */
const gameIn = (row) => ({
  number: Number(row?.getAttribute("data-number")),
  name: row?.querySelector("strong")?.textContent ?? "",
  live: Boolean(row?.hasAttribute("data-live")),
  won: Boolean(row?.hasAttribute("data-won")),
  leftOut: Boolean(row?.hasAttribute("data-left-out")),
});

for (const [action, act] of Object.entries(ACTIONS)) {
  for (const control of document.querySelectorAll(`[data-action=${action}]`)) {
    control.addEventListener("click", () => act(gameIn(control.closest("[data-number]"))));
  }
}
chooser.addEventListener("change", () => {
  for (const file of chooser.files ?? []) importTranscript(file);
  chooser.value = ""; // So that the same file can be chosen again, once it has been mended.
});
for (const line of document.querySelectorAll("[data-face]"))
  fill(line, die(Number(line.getAttribute("data-face"))), [...line.childNodes]);
if (sessionStorage.deleted) offerUndo(JSON.parse(sessionStorage.deleted));
sessionStorage.removeItem("deleted");
