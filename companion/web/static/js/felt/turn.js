// The card that is read from across the room: whose turn it is and what they must do, or who won.

import { tag, update } from "../base/sketch.js";
import { awaitsARobot, taskAt } from "../company/robots.js";
import { el, icon, range } from "../dom.js";
import { badge } from "../pieces.js";
import { _ } from "../words.js";
import { actOf, onRepaint } from "./acts.js";
import { widthInEms } from "./names.js";

/** @import { Table } from "../base/shapes.js" */

const MOST_NOTES = 2;

const card = /** @type {HTMLElement} */ (document.getElementById("turn"));
const clock = el("span.clock", { role: "timer" });
let ticking = 0;

/** @type {Table | undefined} */
let shown;

onRepaint(() => shown && showTurn(shown));

/** @param {Table} table */
export function showTurn(table) {
  shown = table;
  const { outcome, seats, turn, winners, dice, note, need, roundWinner } = actOf(table);
  const heading = outcome?.verdict ?? turn ?? "";
  const hero = seats.find((seat) => seat.name === (turn ?? (winners.length === 1 && winners[0])));
  const toKnow = roundWinner ? [_("Next: {name}", { name: table.turn })] : [need, note, hero?.note];
  const notes = outcome ? [] : toKnow.filter(Boolean).slice(0, MOST_NOTES);
  const hasWon = winners.length > 0 && (hero || !outcome?.losers.length); // Never beside “Bo loses”.
  card.dataset.colour = String(hero?.colour ?? "none");
  update(
    card,
    tag("span.portrait", hero && badge(hero), (hasWon || roundWinner) && tag("span.honours", icon("crown"))),
    tag("h2", { "--ems": widthInEms(heading) }, tag("bdi", heading)),
    tag("p", roundWinner ? _("wins the round") : (outcome?.reason ?? taskAt(table))),
    tag(
      "div.aside",
      tag(
        "span.to-throw",
        { "aria-hidden": "true" },
        range(awaitsARobot(table) ? 0 : dice).map(() => tag("b", "?")),
      ),
      notes.map((text) => tag("span.note", text)),
      clock,
    ),
  );
}

/** @param {{ seconds_left: number | null, paused: boolean }} live */
export function showClock({ seconds_left: left, paused }) {
  const deadline = performance.now() + 1000 * (left ?? 0);
  const tick = () => {
    const seconds = Math.max(0, Math.ceil(paused ? (left ?? 0) : (deadline - performance.now()) / 1000));
    const time = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    update(clock, [paused && _("Paused"), left !== null && time].filter(Boolean).join(" "));
  };
  clearInterval(ticking);
  if (left !== null && !paused) ticking = setInterval(tick, 250);
  tick();
}
