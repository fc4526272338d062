// The table itself: one view for each kind of board, and the things that fly across it.
import { bettingLayout } from "./boards/betting.js";
import { drawing } from "./boards/drawing.js";
import { fields } from "./boards/fields.js";
import { ring } from "./boards/ring.js";
import { checklist, scoreSheet } from "./boards/sheet.js";
import { throws } from "./boards/throws.js";
import { track } from "./boards/track.js";
import { byId, el, fill, prefersStillness, range } from "./dom.js";
import { token } from "./pieces.js";
import { language } from "./words.js";

const around = (board) => (table) => ring(table, board(table));
const BOARDS = {
  ring,
  checklist,
  throws,
  scoresheet: scoreSheet,
  track: around(track),
  fields: around(fields),
  drawing: around(drawing),
  bettinglayout: around(bettingLayout),
};
const MOST_IN_FLIGHT = 6;

const stage = byId("stage");

export const showStage = (table) =>
  fill(stage, BOARDS[table.board.kind](table), table.terms?.length > 0 && el("p.terms", table.terms.join(" · ")));

export function showChances(chances) {
  const percent = new Intl.NumberFormat(language, { style: "percent" });
  for (const label of stage.querySelectorAll(".chance")) {
    const share = chances?.[label.closest("[data-seat]").dataset.seat];
    label.textContent = share === undefined ? "" : percent.format(share);
  }
}

export function animate(events, unit) {
  if (prefersStillness()) return;
  const moving = events.filter(({ kind, amount }) => amount && (kind === "transferred" || kind === "scored"));
  moving.forEach((event, order) => {
    const delay = order * Math.min(350, 1500 / moving.length);
    if (event.kind === "scored") rise(event, delay);
    else range(Math.min(event.amount, MOST_IN_FLIGHT)).forEach((n) => fly(event, unit, delay + 110 * n));
  });
}

export function celebrate(winners) {
  if (prefersStillness()) return;
  for (const { x, y } of winners.map(placeOf).filter(Boolean)) {
    for (const n of range(Math.ceil(48 / winners.length))) {
      const [angle, reach] = [Math.random() * 2 * Math.PI, 90 + Math.random() * 220];
      const end = at({ x: x + reach * Math.cos(angle), y: y + reach * Math.sin(angle) }, `rotate(${n * 50}deg)`);
      launch(el("i.confetti", { "data-colour": n % 12 }), [at({ x, y }), { ...end, opacity: 1, offset: 0.7 }, { ...end, opacity: 0 }], 600, 1800);
    }
  }
}

function fly({ giver, receiver }, unit, delay) {
  const [from, to] = [placeOf(giver), placeOf(receiver)];
  if (!from || !to) return;
  const top = { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 - 50 };
  launch(token(unit), [at(from), at(top, "scale(1.7) rotate(180deg)"), at(to, "rotate(360deg)")], delay, 900);
}

function rise({ player, amount }, delay) {
  const from = placeOf(player);
  const text = amount > 0 ? `+${amount}` : `−${-amount}`;
  const top = at({ x: from.x, y: from.y - 50 });
  launch(el("b.gain", text), [at(from, "scale(.5)"), { ...top, opacity: 1, offset: 0.7 }, { ...top, opacity: 0 }], delay, 1400);
}

function launch(thing, frames, delay, duration) {
  const carrier = el("div.flying", { "aria-hidden": "true" }, thing);
  document.body.append(carrier);
  const visible = frames.map((frame) => ({ ...frame, visibility: "visible" }));
  carrier.animate(visible, { delay, duration, easing: "ease-in-out" }).finished.then(() => carrier.remove());
}

const at = ({ x, y }, more = "") => ({ transform: `translate(${x}px, ${y}px) translate(-50%, -50%) ${more}` });

/** A name of null is the pot. */
function placeOf(name) {
  const places = [...stage.querySelectorAll(name === null ? "[data-pot]" : "[data-seat]")];
  const box = places.find((place) => name === null || place.dataset.seat === name)?.getBoundingClientRect();
  return box && { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}
