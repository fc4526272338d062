// Naming the players, giving them characters and putting them in order.
import { chooseCharacter, dress, NAMES, unlike } from "./library/characters.js";
import { starterChoice } from "./library/starter.js";
import { companyControls } from "./company/choices.js";
import { addRobot, FIRST_ROBOT, robotsSeat } from "./company/seats.js";
import { button, el, icon, iconButton, range, redrawn } from "./dom.js";
import { badge } from "./pieces.js";
import { _, isolated } from "./words.js";

export function addSeat(seats) {
  seats.push(unlike(seats, { name: "", colour: 0, animal: 0 }));
}

/** Edits `choices` in place. `known` holds those who have played before. */
export function seating(choices, [fewest, most], known, hasAnEnd) {
  const { seats } = choices;
  const starter = starterChoice(seats);
  return redrawn("div.seating", (redraw) => {
    const then = (edit) => () => (edit(), redraw());
    const move = (from, to) => seats.splice(to, 0, ...seats.splice(from, 1));
    const character = (seat) => {
      const choice = _("{animal}, {colour}: change", { animal: NAMES.animal[seat.animal], colour: NAMES.colour[seat.colour] });
      return button(badge(seat), () => chooseCharacter(seat, seats, redraw), { class: "bare character", "aria-label": choice });
    };
    const row = (seat, place) => {
      const oninput = ({ target }) => {
        seat.name = target.value;
        dress(seats, known);
        // Drawing it all again would take the focus from the name.
        seats.forEach((each, at) => each.robot || target.closest("ol").children[at].querySelector(".character").replaceWith(character(each)));
      };
      const label = _("Player {number}", { number: place + 1 });
      return el(
        "li",
        grip((to) => (move(place, to), redraw())),
        seat.robot
          ? robotsSeat(seat, redraw)
          : [character(seat), el("input", { value: seat.name, placeholder: label, "aria-label": label, autocomplete: "off", oninput })],
        iconButton("up", _("Move up"), then(() => move(place, place - 1)), { disabled: place === 0 }),
        iconButton("close", _("Remove"), then(() => seats.splice(place, 1)), { disabled: seats.length <= fewest }),
      );
    };
    const invite = (player) => {
      const blank = seats.findIndex((seat) => !seat.name.trim());
      const place = blank >= 0 ? blank : Math.min(seats.length, most - 1); // A full table swaps its last player.
      const others = seats.filter((seat) => seat !== seats[place]);
      seats[place] = unlike(others, player);
    };
    const absent = known.filter(({ name }) => !seats.some((seat) => seat.name.trim().toLowerCase() === name.toLowerCase()));
    const hasRoom = seats.length < most || seats.filter(({ robot }) => !robot).length > 1;
    return [
      el("ol", seats.map(row)),
      el(
        "div.invitations",
        seats.length < most && button(_("Add a player"), then(() => addSeat(seats))),
        hasAnEnd && hasRoom && button([badge({ colour: 9, animal: FIRST_ROBOT + 1 }), _("Add a robot")], then(() => addRobot(seats, most))),
        absent.slice(0, 8).map((player) => button([badge(player), `+ ${isolated(player.name)}`], then(() => invite(player)))),
      ),
      starter(redraw),
      companyControls(choices, redraw),
    ];
  });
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
