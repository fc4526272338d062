// Score sheets and checklists: a line for each player, and a column for each round or box.
import { el } from "../dom.js";
import { _ } from "../words.js";
import { chance, nameplate, seatProperties } from "./seat.js";

const FEW = 6;
const MOST_ACROSS = 15;

export function scoreSheet(table) {
  const widest = Math.max(...table.sheet.flatMap(({ gains }) => gains.map((gain) => String(gain ?? "").length)));
  const columns = table.sheet
    .slice(widest > 2 ? -5 : -8)
    .map(({ round, gains }) => ({ label: round, values: gains, current: round === table.round && !table.over }));
  return sheet(table, columns, _("Round"));
}

export function checklist(table) {
  const crossing = table.board.unit === "rounds";
  const shown = (mark) => (crossing && mark !== undefined ? el("b.cross", "✕") : mark);
  const columns = table.board.boxes.map(({ id, label }) => ({
    label,
    values: table.seats.map((seat) => shown(seat.marks[id])),
  }));
  const long = columns.length > FEW;
  return long && (table.seats.length <= FEW || columns.length > MOST_ACROSS) ? upright(table, columns) : sheet(table, columns, _("Player"), long);
}

function sheet(table, columns, corner, long) {
  const line = (seat, index) =>
    el(
      "tr",
      seatProperties(seat, table),
      el("th", { scope: "row" }, el("div", nameplate(seat, table), el("span.note", seat.note), chance())),
      columns.map(({ values, current }) => el("td", { class: current && "current" }, values[index])),
      el("td.score", seat.score),
    );
  return paper(
    table,
    { class: long ? "long" : table.seats.length <= FEW && "roomy", "--lines": table.seats.length + (long ? 4 : 1), "--columns": columns.length },
    el("tr", el("th", corner), columns.map(({ label }) => el("th", el("span", label))), el("th", el("span", _("Total")))),
    table.seats.map(line),
  );
}

/** The way that a Yatzy pad is printed, which has room for only a few players. */
function upright(table, boxes) {
  const line = (label, values, kind) =>
    el(
      "tr",
      el("th", { scope: "row" }, label),
      table.seats.map((seat, index) => el(kind, { class: seat.name === table.turn && "current" }, values[index])),
    );
  return paper(
    table,
    { class: "upright", "--lines": boxes.length + 2 },
    el("tr", el("th", _("Player")), table.seats.map((seat) => el("th", seatProperties(seat, table), nameplate(seat, table)))),
    [...boxes.map(({ label, values }) => line(label, values, "td")), line(_("Total"), table.seats.map((seat) => seat.score), "td.score")],
  );
}

function paper(table, properties, heading, lines) {
  return el(
    "div.sheet",
    properties,
    el("table", el("thead", heading), el("tbody", lines)),
    table.board.pot && el("p", { "data-pot": true }, _("Pot"), " ", el("b", table.pot)),
  );
}
