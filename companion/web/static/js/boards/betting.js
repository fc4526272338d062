// The betting layout, with each stake on its field.
import { el } from "../dom.js";
import { badge } from "../pieces.js";
import { _ } from "../words.js";

export function bettingLayout({ board, seats }) {
  const fields = board.fields.length ? board.fields : [{ id: "", label: _("Bets") }];
  const stakesOn = (id) =>
    seats.filter((seat) => id in seat.marks).map((seat) => el("span.stake", badge(seat), seat.marks[id]));
  return el(
    "div.layout",
    { "--across": Math.min(fields.length, 3) },
    fields.map(({ id, label }) => el("div.field", el("b", label), el("span", stakesOn(id)))),
  );
}
