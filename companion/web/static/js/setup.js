// Setting a game up: its rules, the players and the options.
import { remember } from "./characters.js";
import { change, now } from "./connection.js";
import { confirmed, openDialog } from "./dialog.js";
import { el, fill } from "./dom.js";
import { houseRules } from "./house-rules.js";
import { ask, request } from "./requests.js";
import { rulesCard } from "./rules.js";
import { addSeat, seating } from "./seating.js";
import { _ } from "./words.js";

const EVERYBODY = _("Everybody");

let unfinished; // The seats of a set-up that was closed, for the next.

/** `players` is how many the library was filtered by, or 0. */
export function openSetup(game, known, players) {
  const [fewest, most] = game.throws === null ? [0, game.players[1]] : game.players;
  const seated = (now.table.seats ?? []).filter(({ name }) => now.table.has_an_end || name !== EVERYBODY);
  const named = unfinished?.filter(({ name }) => name.trim()) ?? [];
  const seats = (named.length ? named : seated).slice(0, players || most).map(({ name, colour, animal }) => ({ name, colour, animal }));
  while (seats.length < Math.max(fewest, players)) addSeat(seats);
  unfinished = seats;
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
    start(game, seats, Object.fromEntries(new FormData(event.target)));
  };
  const dialog = openDialog(game.name, () =>
    el(
      "form.setup",
      { onsubmit, onkeydown: enterMovesOn },
      el(
        "div",
        el("h3", _("Who is playing?")),
        el("small", _("In order around the table, clockwise. The first begins."), " ", game.too_few),
        seating(seats, [fewest, most], known),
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

async function start(game, seats, options) {
  const players = seats.map(({ name }, place) => name.trim() || _("Player {number}", { number: place + 1 }));
  const { over, moves, name } = now.table;
  const warning = _("{name} is not finished. It will be parked, and can be resumed from the library or from History.", { name });
  if (moves > 0 && !over && !(await confirmed(_("Park the game?"), warning, _("Start the new game")))) return;
  if (!(await ask("/page/house-rules", { game: game.id, options }))) return;
  if (!(await remember(seats.map((seat, place) => ({ ...seat, name: players[place] }))))) return;
  if (await change("/api/games", { game: game.id, players: players.length ? players : [EVERYBODY], options })) unfinished = null;
}
