import { el, icon, range } from "../dom.js";
import { badge, labelled, pile } from "../pieces.js";
import { _, ngettext } from "../words.js";

/** What marks an element as this player's place, for the eye and for whatever flies to it. */
export const seatProperties = (seat, table) => ({
  "data-seat": seat.name,
  "data-colour": seat.colour,
  "aria-current": seat.name === table.turn && "true",
  class: !seat.playing && "resting",
});

export function nameplate(seat, table) {
  const leaders = table.seats.filter((other) => other.place === 1).length;
  const leads = seat.place === 1 && 2 * leaders <= table.seats.length; // A crown on most heads says nothing.
  return el(
    "span.nameplate",
    badge(seat),
    el("bdi.name", seat.name),
    leads && el("span.honours", labelled(table.over ? _("First place") : _("In the lead")), icon("crown")),
  );
}

export const chance = () => el("span.chance", { title: _("Chance of winning") });

export function seatCard(seat, table) {
  const rounds = ngettext("{n} round won", "{n} rounds won", seat.rounds_won);
  return el(
    "div.seat",
    seatProperties(seat, table),
    nameplate(seat, table),
    el("span.holding", el("b.score", seat.score), pile(seat.score, table.board.unit, { crosses: seat.marks?.crosses })),
    el(
      "span.remarks",
      seat.rounds_won > 0 && el("span.honours", labelled(rounds), range(seat.rounds_won).map(() => icon("star"))),
      el("span.note", seat.note),
      chance(),
    ),
  );
}
