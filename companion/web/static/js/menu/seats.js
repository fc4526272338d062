// Somebody sits down at the table, or leaves it.

import { theTable } from "../base/shapes.js";
import { change } from "../connection.js";
import { openDialog } from "../dialog.js";
import { button, el, primary } from "../dom.js";
import { badge } from "../pieces.js";
import { _ } from "../words.js";

/** @import { Seat } from "../base/shapes.js" */

export function openSeats() {
  const { seats, players, version } = theTable();
  // Robots may play on meanwhile. It is only the seats that must not have changed.
  const fresh = () => (String(theTable().players) === String(players) ? theTable().version : version);
  const name = el("input", { placeholder: _("Name"), "aria-label": _("Name"), required: true, autocomplete: "off" });
  /** @param {Seat} seat @param {number} place */
  const gap = (seat, place) =>
    el(
      "option",
      { value: place + 2, selected: place === seats.length - 1 },
      _("Between {name} and {other}", { name: seat.name, other: players[(place + 1) % seats.length] }),
    );
  const where = el("select", { "aria-label": _("Seat") }, seats.map(gap));
  openDialog(_("Somebody joins or leaves"), (/** @type {() => void} */ close) => {
    const send = async (/** @type {string} */ move) => (await change("/api/moves", { move }, fresh())) && close();
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      send(`sit ${where.value} ${name.value}`);
    };
    /** @param {Seat} seat @param {number} place */
    const row = (seat, place) =>
      el(
        "li",
        badge(seat),
        el("bdi.name", seat.name),
        button(_("Leaves"), () => send(`leave ${place + 1}`), { disabled: seats.length <= 2 }),
      );
    return [
      el("ol.standings", seats.map(row)),
      el(
        "form.joining",
        { onsubmit },
        name,
        where,
        el("small", _("Whoever joins before a round’s first throw is dealt in. Later, they start with nothing.")),
        primary(_("Joins"), null, { type: "submit" }),
      ),
    ];
  });
}
