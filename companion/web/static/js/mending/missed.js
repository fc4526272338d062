// People move real chips by the page's words, so a page that was away says what it missed.

import { theTable } from "../base/shapes.js";
import { callEntry, callList } from "../calls.js";
import { on } from "../connection.js";
import { openDialog } from "../dialog.js";
import { el, fill } from "../dom.js";
import { request } from "../requests.js";
import { _ } from "../words.js";
import { settlementList } from "./preview.js";

/** @import { Call, Table } from "../base/shapes.js" */

const sheet = el("div.missed");
/** The table as it was last seen, until what came since has been read. @type {Table | null} */
let seen = null;
let isStale = false;

on("table", () => seen && load());
on("live", () => isStale && load());

/** @param {Table} before */
export function showMissed(before) {
  seen ??= before;
  load();
}

async function load() {
  const [since, { version, game, cast }] = [seen, theTable()];
  if (!since || !game) return;
  const asked = { version: since.version, game: since.number ?? null, state: since };
  const { error, games, log, settlement, was_mended: wasMended } = await request("/page/missed", asked);
  if (since !== seen || version !== theTable().version) return;
  isStale = Boolean(error);
  if (error) return;
  const isNews =
    games.length > 0 || settlement.length > 0 || log.some((/** @type {Call} */ call) => call.events.length);
  if (!isNews && !sheet.isConnected) return forget();
  fill(
    sheet,
    games.map((/** @type {string} */ text) => el("p", el("b", text))),
    wasMended && el("p", _("Moves were taken back or corrected. In all:")),
    isNews
      ? [callList(log.map((/** @type {Call} */ call) => callEntry(call, cast))), settlementList(settlement)]
      : el("p", _("Everything is as it was.")),
  );
  if (!sheet.isConnected) openDialog(_("While this screen was away"), () => sheet).addEventListener("close", forget);
}

function forget() {
  seen = null;
  isStale = false;
}
