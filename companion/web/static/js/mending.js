// Putting right a throw that was misread, or a turn that changed unnoticed.
import { callEntry, callList, eventLines } from "./calls.js";
import { attempt, now } from "./connection.js";
import { pad } from "./controls/pad.js";
import { closeDialogs, confirmed, openDialog, toast } from "./dialog.js";
import { button, byId, el, fill } from "./dom.js";
import { ask } from "./requests.js";
import { _ } from "./words.js";

export function showRecent(table, mendable) {
  const lastThrow = table.log.findLast((call) => call.faces);
  const entry = (call) =>
    callEntry(call, table.seats, mendable && call === lastThrow && ((place) => correct(call, place, table.version)));
  // Bets and keeps matter until the next throw, and must not push the transfers off the screen.
  const worthShowing = table.log.filter((call) => call.faces || call.events.length || call.number > (lastThrow?.number ?? 0));
  const recent = table.log.length ? callList(worthShowing.map(entry)) : el("div.events", eventLines(table.events));
  const mended = { undo: _("Taken back."), correction: _("Corrected.") }[table.change];
  fill(byId("calls"), mended && el("p.mended", mended), recent, mendable && table.moves > 0 && button(_("All moves"), () => openLog()));
  byId("calls").scrollTop = 0;
}

async function openLog(last) {
  const { version, seats } = now.table;
  const { log } = (await ask(last ? `/page/log?last=${last}` : "/page/log")) ?? {};
  if (!log?.length) return;
  const turnChanged = ({ number }) =>
    button(_("The turn changed here"), () => mend({ number, move: "stop", insert: true }, version));
  const entry = (call) =>
    callEntry(call, seats, (place) => correct(call, place, version), call.could_have_stopped && turnChanged(call));
  openDialog(_("All moves"), (close) => [
    el("p", _("Tap a die to correct it.")),
    callList(log.map(entry)),
    log[0].number > 1 && button(_("Earlier moves"), () => (close(), openLog(log[0].number - 1))),
  ]);
}

function correct(call, place, version) {
  const onThrow = (faces) => mend({ number: call.number, move: `roll ${faces.join(" ")}`}, version);
  openDialog(_("What does the die show?"), () => pad({ ...call, count: call.faces.length, doubtful: [place], onThrow }));
}

async function mend(correction, version) {
  const { error, drops } = await attempt("/page/corrections", correction, version);
  if (!error) closeDialogs();
  else if (!drops) toast(error);
  else if (await confirmed(_("Correct it anyway?"), error, _("Correct it"))) {
    await mend({ ...correction, may_drop: drops }, version);
  }
}

/** People move real chips by these words, so a page that was away lists what it missed. */
export async function showMissed(since) {
  const { log } = (await ask("/page/log")) ?? { log: [] };
  const missed = log.filter((call) => call.version > since);
  if (!missed.some((call) => call.events.length)) return;
  openDialog(_("While this screen was away"), () => callList(missed.map((call) => callEntry(call, now.table.seats))));
}
