// Setting a game up: its rules, the players and the options.
import { remember } from "./library/characters.js";
import { asFields, presentChoices } from "./company/choices.js";
import { addRobot } from "./company/seats.js";
import { change, now } from "./connection.js";
import { confirmed, openDialog } from "./dialog.js";
import { el, fill } from "./dom.js";
import { houseRules } from "./library/house-rules.js";
import { request } from "./requests.js";
import { rulesCard } from "./rules.js";
import { addSeat, seating } from "./seating.js";
import { _ } from "./words.js";

const EVERYBODY = _("Everybody");

let unfinished; // The choices of a set-up that was closed, for the next.

/** `players` is how many the library was filtered by, or 0. */
export function openSetup(game, known, players) {
  const [fewest, most] = game.throws === null ? [0, game.players[1]] : game.players;
  const present = presentChoices();
  const seated = present.seats.filter(({ name }) => now.table.has_an_end || name !== EVERYBODY);
  const named = unfinished?.seats.filter(({ name }) => name.trim()) ?? [];
  const seats = (named.length ? named : seated).filter(({ robot }) => !robot || game.throws !== null).slice(0, players || most);
  while (seats.length < Math.max(fewest, players)) addSeat(seats);
  if (players) for (let taken = players; taken < fewest; taken++) addRobot(seats, most);
  const choices = (unfinished = { seats, realDice: (unfinished ?? present).realDice, hasACoach: game.throws !== null, addsUp: game.adds_up });
  const card = el("div", rulesCard(game));
  let latest;
  const reword = async (options) => {
    const asked = (latest = request("/page/rules", { game: game.id, options }));
    const worded = await asked;
    if (asked === latest && !worded.error) fill(card, rulesCard(worded));
  };
  if (game.options.length) reword(game.settings);
  const onsubmit = (event) => {
    event.preventDefault();
    start(game, choices, Object.fromEntries(new FormData(event.target)));
  };
  const dialog = openDialog(game.name, () =>
    el(
      "form.setup",
      { onsubmit, onkeydown: enterMovesOn },
      el(
        "div",
        el("h3", _("Who is playing?")),
        el("small", _("In order around the table, clockwise. The first begins."), " ", game.too_few),
        seating(choices, [fewest, most], known, game.throws !== null),
        houseRules(game, reword),
      ),
      card,
      el("button.primary.start", _("Start the game")),
    ),
  );
  dialog.classList.add("wide", "typed-in");
}

/** After a name people press Enter to type the next, not to start without it. */
function enterMovesOn(event) {
  if (event.key !== "Enter" || !event.target.matches(".seating input")) return;
  event.preventDefault();
  (event.target.closest("li").nextElementSibling?.querySelector("input") ?? event.currentTarget.querySelector(".start")).focus();
}

async function start(game, choices, options) {
  const seats = choices.seats.map((seat, place) => ({ ...seat, name: seat.name.trim() || _("Player {number}", { number: place + 1 }) }));
  const players = seats.length ? seats.map(({ name }) => name) : [EVERYBODY];
  const { over, moves, name } = now.table;
  const warning = _("{name} is not finished. It will be parked, and can be resumed from the library or from History.", { name });
  if (moves > 0 && !over && !(await confirmed(_("Park the game?"), warning, _("Start the new game")))) return;
  if (!(await remember(seats))) return;
  if (await change("/page/games", { game: game.id, players, options, ...asFields({ ...choices, seats }) })) unfinished = null;
}
