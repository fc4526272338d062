// Two people may tap the same thing on two screens. The later tap is held back, once, with a word.
import { _ } from "../words.js";

/** @import { Table } from "../base/shapes.js" */

const TAP_MS = 1200;
const STOP_MS = 4000; // The camera says Stop for a player when the next one throws, and their own tap comes late.

/** What has just been done, here or elsewhere. @type {{ what: string, version: number, until: number }[]} */
let recent = [];
let ownRequests = 0;

/** @param {Table} table @param {Table} before */
export function noteChange(table, before) {
  const time = performance.now();
  recent = recent.filter(({ until }) => until > time);
  if (table.number !== before.number) return;
  /** @param {string} what */
  const note = (what, version = table.version, ms = TAP_MS) => recent.push({ what, version, until: time + ms });
  if (table.change === "undo" || table.change === "unmend") note("/page/undo");
  else if (table.undone === before.undone - 1) note("/page/redo");
  if (table.change !== "move") return;
  for (const { text, source, faces, version } of table.log.filter(({ version }) => version > before.version)) {
    if (source === "tablet") note(inAnyOrder(text), version);
    else if (!faces && source !== "robot") note(text, version, STOP_MS);
  }
}

/**
 * Sends the request, unless another screen has just done the same.
 * @param {string} what A move, or else the route.
 * @param {() => Promise<{ version?: number }>} send
 * @returns {Promise<any>}
 */
export async function unlessRepeated(what, send) {
  const twin = recent.find((each) => each.what === inAnyOrder(what) && each.until > performance.now());
  if (twin && !ownRequests) {
    recent = recent.filter((each) => each !== twin);
    return { error: _("That has just been done. Tap again if you mean once more.") };
  }
  ownRequests += 1;
  const answer = await send();
  ownRequests -= 1;
  recent = recent.filter(({ version }) => version !== answer.version);
  return answer;
}

/** @param {string} move */
const inAnyOrder = (move) => move.split(" ").sort().join(" ");
