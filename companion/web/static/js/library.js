// Choosing a game.
import { on } from "./connection.js";
import { openDialog } from "./dialog.js";
import { byId, el, fill, range } from "./dom.js";
import { parkedShelf } from "./parked.js";
import { die } from "./pieces.js";
import { ask, request } from "./requests.js";
import { rulesCard } from "./rules.js";
import { openSetup } from "./setup.js";
import { _, language, ngettext } from "./words.js";

const KINDS = { luck: _("Luck"), nerve: _("Nerve"), betting: _("Betting"), bluff: _("Bluff"), arithmetic: _("Arithmetic") };
const LENGTHS = { short: _("Short"), medium: _("Medium"), long: _("Long") };
const FAVOURITES = ["lcr", "yatzy", "pig", "farkle"]; // First on the shelf until the family has its own.
const MOST_RECENT = 4;
const RETRY_MS = 1500;

const lengthOf = ({ throws }) => (throws < 40 ? "short" : throws < 100 ? "medium" : "long");
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().trim();

let retry;

const refresh = () => byId("library").hidden || showLibrary();

on("table", (table, before) => before && table.change === "start" && (!table.game || table.number === before.number) && refresh());

export async function showLibrary() {
  const library = await request("/page/library");
  clearTimeout(retry);
  if (library.error) {
    retry = setTimeout(refresh, RETRY_MS);
    return fill(byId("library"), el("p.paper", { role: "status" }, library.error));
  }
  const shelves = el("div");
  const show = () => fill(shelves, shelvesOf(library, Object.fromEntries(new FormData(filters))));
  const filters = el("form.filters", { role: "search", oninput: show, onsubmit: (event) => event.preventDefault() }, filterFields());
  fill(byId("library"), filters, shelves);
  show();
}

export async function openRules({ game, name, options }) {
  const card = await ask("/page/rules", { game, options });
  if (card) openDialog(name, () => rulesCard(card));
}

export async function setUp(id, settings) {
  const library = await ask("/page/library");
  if (library) openSetup({ ...library.games.find((game) => game.id === id), settings }, library.known_players);
}

function filterFields() {
  const select = (name, any, choices) =>
    el("select", { name, "aria-label": any }, [["", any], ...choices].map(([value, label]) => el("option", { value }, label)));
  const counted = (most, label) => range(most).map((n) => [n + 1, label(n + 1)]);
  return [
    el("input", { type: "search", name: "text", placeholder: _("Search"), "aria-label": _("Search") }),
    select("dice", _("Dice at hand"), counted(6, (n) => ngettext("{n} die", "{n} dice", n))),
    select("players", _("Players"), counted(12, (n) => ngettext("{n} player", "{n} players", n))),
    select("kind", _("Kind"), Object.entries(KINDS)),
    select("length", _("Length"), Object.entries(LENGTHS)),
  ];
}

function fits(game, { text, dice, players, kind, length }) {
  return (
    [game.id, ...game.other_names].some((name) => plain(name).includes(plain(text))) &&
    (!dice || game.dice <= dice || !game.throws) &&
    (!players || (game.players[0] <= players && players <= game.players[1])) &&
    (!kind || game.kind === kind) &&
    (!length || lengthOf(game) === length)
  );
}

function shelvesOf(library, wishes) {
  const games = library.games.filter((game) => fits(game, wishes));
  const first = (library.recent.length ? library.recent : FAVOURITES)
    .flatMap((id) => games.filter((game) => game.id === id))
    .slice(0, MOST_RECENT);
  const byName = (a, b) => a.name.localeCompare(b.name, language, { numeric: true });
  const rest = games.filter((game) => !first.includes(game)).sort((a, b) => !b.throws - !a.throws || byName(a, b));
  const shelf = (title, some) => some.length > 0 && [el("h2", title), el("ul.shelf", some.map((game) => box(game, library)))];
  return [
    parkedShelf(library.parked.filter((parked) => games.some((game) => game.id === parked.game)), library.more_parked),
    shelf(library.recent.length ? _("Played lately") : _("Good to begin with"), first),
    shelf(first.length ? _("More games") : _("Games"), rest),
    !games.length && el("p.paper", _("No game fits all of that.")),
  ];
}

function box(game, library) {
  const [fewest, most] = game.players;
  const players = fewest < most ? _("{fewest}–{most} players", { fewest, most }) : ngettext("{n} player", "{n} players", most);
  const facts = [KINDS[game.kind], ngettext("{n} die", "{n} dice", game.dice), players, LENGTHS[lengthOf(game)]];
  return el(
    "li",
    el(
      "button.box",
      { "data-kind": game.kind, "data-game": game.id, onclick: () => openSetup(game, library.known_players) },
      el("span.lid", { "aria-hidden": "true" }, range(game.dice).map((n) => die(((game.id.charCodeAt(n % game.id.length) + n) % 6) + 1))),
      el("strong", game.name),
      el("span.blurb", game.card[0]),
      el("small", game.throws ? facts.join(" · ") : _("One to six dice, for any board game")),
    ),
  );
}
