// The players around the table, clockwise from seat 1, with the pot or a board between them.
import { el } from "../dom.js";
import { pile, token } from "../pieces.js";
import { _ } from "../words.js";
import { seatCard } from "./seat.js";

const SIDES = ["bottom", "left", "top", "right"];
// How many sit on each side, by the number of players.
const SEATING = ["", "1000", "1010", "1020", "1111", "1121", "2121", "2131", "3131", "3141", "3232", "3242", "4242"];

export function pot({ pot, board }) {
  const heap = pile(pot, board.unit, { most: 21 }) ?? (pot > 0 && el("span.pile", token("points")));
  return el("div.pot", { "data-pot": true }, heap, el("span", _("Pot"), " ", el("b", pot)));
}

export function ring(table, centre) {
  const cards = table.seats.map((seat) => seatCard(seat, table));
  const count = cards.length;
  const roomForABoard = centre && count <= 8;
  const seating = roomForABoard ? [Math.floor(count / 2), 0, Math.ceil(count / 2), 0] : SEATING[count];
  const abreast = Math.max(3, ...[...seating].map(Number));
  return el(
    "div.ring",
    { "data-crowd": count > 8 ? "many" : count > 4 || centre ? "some" : "few", "--seat": `calc(${90 / abreast} * var(--cqw))` },
    SIDES.map((side, index) => el(`div.side.${side}`, cards.splice(0, Number(seating[index])))),
    el("div.centre", centre ?? (table.board.pot && pot(table))),
  );
}
