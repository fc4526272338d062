// Naming the players, colouring them and putting them in order.
import { button, el, icon, iconButton, range, redrawn } from "./dom.js";
import { initial } from "./pieces.js";
import { _, isolated } from "./words.js";

const COLOURS = 12;

export function addSeat(seats) {
  seats.push({ name: "", colour: freeColour(seats, 0) });
}

/** Edits `seats` in place. `known` holds the name and colour of those who have played before. */
export function seating(seats, [fewest, most], known) {
  return redrawn("div.seating", (redraw) => {
    const then = (edit) => () => (edit(), redraw());
    const move = (from, to) => seats.splice(to, 0, ...seats.splice(from, 1));
    const row = (seat, place) => {
      const letter = () => (seat.name.trim() ? initial(seat.name.trim()) : place + 1);
      const colour = button(letter(), then(() => (seat.colour = freeColour(seats, seat.colour + 1, seat.colour))), {
        class: "avatar",
        "data-colour": seat.colour,
        "aria-label": _("Change colour"),
      });
      const oninput = ({ target }) => ((seat.name = target.value), (colour.textContent = letter()));
      const label = _("Player {number}", { number: place + 1 });
      return el(
        "li",
        grip((to) => (move(place, to), redraw())),
        colour,
        el("input", { value: seat.name, placeholder: label, "aria-label": label, autocomplete: "off", oninput }),
        iconButton("up", _("Move up"), then(() => move(place, place - 1)), { disabled: place === 0 }),
        iconButton("close", _("Remove"), then(() => seats.splice(place, 1)), { disabled: seats.length <= fewest }),
      );
    };
    const invite = ([name, wish]) => {
      const blank = seats.findIndex((seat) => !seat.name.trim());
      const place = blank >= 0 ? blank : Math.min(seats.length, most - 1); // A full table swaps its last player.
      const others = seats.filter((seat) => seat !== seats[place]);
      seats[place] = { name, colour: freeColour(others, wish) };
    };
    const absent = known.filter(([name]) => !seats.some((seat) => seat.name.trim().toLowerCase() === name.toLowerCase()));
    return [
      el("ol", seats.map(row)),
      el(
        "div.invitations",
        seats.length < most && button(_("Add a player"), then(() => addSeat(seats))),
        absent.slice(0, 8).map((player) => button(`+ ${isolated(player[0])}`, then(() => invite(player)))),
      ),
    ];
  });
}

function freeColour(seats, from, otherwise) {
  const candidates = range(COLOURS).map((step) => (from + step) % COLOURS);
  return candidates.find((colour) => !seats.some((seat) => seat.colour === colour)) ?? otherwise;
}

/** Pointer events, since a touch screen has no drag and drop. */
function grip(dropAt) {
  const onpointerdown = ({ currentTarget: handle, pointerId, clientY: start }) => {
    const row = handle.parentElement;
    const rows = [...row.parentElement.children];
    const others = rows.filter((other) => other !== row).map((other) => other.getBoundingClientRect());
    handle.setPointerCapture(pointerId);
    row.classList.add("dragged");
    handle.onpointermove = ({ clientY }) => (row.style.transform = `translateY(${clientY - start}px)`);
    handle.onpointerup = ({ clientY }) => dropAt(others.filter(({ y, height }) => y + height / 2 < clientY).length);
    handle.onpointercancel = () => dropAt(rows.indexOf(row));
  };
  return el("span.grip", { onpointerdown }, icon("grip"));
}
