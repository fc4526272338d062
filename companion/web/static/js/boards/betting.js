// The betting layout, with each stake on its field.
import { badge } from "../pieces.js";
import { tag } from "../base/sketch.js";
import { _ } from "../words.js";

export function bettingLayout({ board, seats }) {
  const fields = board.fields.length ? board.fields : [{ id: "", label: board.caption ?? _("Bets") }];
  const stakesOn = (id) =>
    seats.filter((seat) => id in seat.marks).map((seat) => tag("span.stake", badge(seat), seat.marks[id]));
  return tag(
    "div.layout",
    { "--across": Math.min(fields.length, 3) },
    fields.map(({ id, label }) => tag("div.field", { class: !id && "captioned" }, tag("b", label), tag("span", stakesOn(id)))),
  );
}
