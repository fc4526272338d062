// The library's shelf of games that were left unfinished.
import { change } from "../connection.js";
import { el } from "../dom.js";
import { badge } from "../pieces.js";
import { _, numeral } from "../words.js";

/** @typedef {import("../base/shapes.js").Character & { score: number | null }} Seat */
/** @typedef {{ number: number, name: string, date: string, seats: Seat[] }} Parked */

/** @param {Parked[]} games @param {boolean} thereAreMore */
export function parkedShelf(games, thereAreMore) {
  const all = thereAreMore && el("a.button", { href: "/history?show=parked#games" }, _("Show all"));
  return (
    games.length > 0 && el("section.parked", el("header", el("h2", _("Parked games")), all), el("ul", games.map(card)))
  );
}

/** @param {Parked} game */
function card({ number, name, date, seats }) {
  const seated = seats.filter(({ score }) => score !== null);
  return el(
    "li",
    el(
      "button",
      { onclick: () => change("/page/resume", { number }) },
      el("strong", name),
      el("small", date),
      el(
        "span.seated",
        seated.map((seat) => el("span", badge(seat), el("bdi.name", seat.name), el("b", numeral(seat.score)))),
      ),
      el("span.button.primary", _("Resume")),
    ),
  );
}
