// The moves so far: the latest beside the table, and all of them in a dialog. Each can be put right.

import { openLog } from "../base/preferences.js";
import { theTable } from "../base/shapes.js";
import { tag, update } from "../base/sketch.js";
import { callEntry, callList, eventLines } from "../calls.js";
import { on } from "../connection.js";
import { openDialog, toast } from "../dialog.js";
import { button, el, fill, icon } from "../dom.js";
import { request } from "../requests.js";
import { _ } from "../words.js";
import { changeChoice, correctDie, handOver, mayHandOver } from "./correcting.js";
import { settlementList } from "./preview.js";

/** @import { Call, Table } from "../base/shapes.js" */

const panel = /** @type {HTMLElement} */ (document.getElementById("calls"));
/** @type {(() => unknown) | null} */
let refresh = null;
let isStale = false;

on("table", () => refresh?.());
on("live", () => isStale && refresh?.());

/** @param {Table} table @param {boolean} mendable */
export function showRecent(table, mendable) {
  const lastThrow = table.log.filter((call) => call.faces).pop();
  /** @param {Call} call */
  const entry = (call) => callEntry(call, table.cast, mendable && call === lastThrow && onDieOf(call));
  // Bets and keeps matter until the next throw, and must not push the transfers off the screen.
  const shown = table.log.filter((call) => call.faces || call.events.length || call.number > (lastThrow?.number ?? 0));
  const isOpen = openLog.isOn || !mendable;
  const fold = () => {
    openLog.toggle();
    showRecent(table, mendable);
  };
  const lines = () => (table.log.length ? callList(shown.map(entry)) : tag("div.events", eventLines(table.events)));
  const handle = tag(
    "button",
    { id: "fold", "aria-expanded": String(isOpen), onclick: fold },
    icon(isOpen ? "up" : "down"),
    _("Log"),
  );
  update(
    panel,
    mendable && tag("header", handle, table.moves > 0 && tag("button", { onclick: showAllMoves }, _("All moves"))),
    ((isOpen && table.log.length + table.events.length > 0) || table.mended) &&
      tag(
        "div.lines",
        { tabindex: 0 },
        table.mended && tag("div.mended", tag("p", table.mended.headline), settlementList(table.mended.settlement)),
        isOpen && lines(),
      ),
  );
  panel.querySelector(".lines")?.scrollTo(0, 0); // The latest move is at the top.
}

/** @param {Call} call */
const onDieOf = (call) => call.source !== "robot" && ((/** @type {number} */ place) => correctDie(call, place));

function showAllMoves() {
  const page = el("div.all-moves");
  /** @type {number | null} */
  let last = null;
  let requests = 0;
  const load = async () => {
    const mine = ++requests;
    const { log, error } = await request(last ? `/page/log?last=${last}` : "/page/log");
    if (mine !== requests) return;
    isStale = Boolean(error);
    if (error) return toast(error);
    /** @param {number | null} to */
    const turnTo = (to) => () => {
      last = to;
      load();
    };
    fill(
      page,
      last && button(_("The latest moves"), turnTo(null)),
      callList(log.map(mendableEntry)),
      log[0]?.number > 1 && button(_("Earlier moves"), turnTo(log[0].number - 1)),
    );
  };
  const dialog = openDialog(_("All moves"), () => [el("p", _("Tap a die to correct it.")), page]);
  dialog.addEventListener("close", () => {
    if (refresh === load) refresh = null;
  });
  refresh = load;
  load();
}

/** @param {Call} call @param {number} place @param {Call[]} log */
function mendableEntry(call, place, log) {
  if (call.source === "robot") return callEntry(call, theTable().cast, false);
  const goesOn = log[place - 1]?.player === call.player;
  const small = { class: "small" };
  return callEntry(
    call,
    theTable().cast,
    onDieOf(call),
    goesOn && mayHandOver(call) && button(_("The turn changed here"), () => handOver(call), small),
    call.other_choices.length > 0 && button(_("Change"), () => changeChoice(call), small),
  );
}
