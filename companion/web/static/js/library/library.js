// Choosing a game.
import { on } from "../connection.js";
import { openDialog } from "../dialog.js";
import { button, el, fill, primary, range, svg } from "../dom.js";
import { ask, request } from "../requests.js";
import { rulesCard } from "../rules.js";
import { openSetup } from "../setup.js";
import { _, language, ngettext } from "../words.js";
import { brokenFiles, ownPicture } from "./own-games.js";
import { parkedShelf } from "./parked.js";
import { asCalled, fits } from "./search.js";

/** @import { Game, Wishes } from "./search.js" */
/** @import { Character, Table } from "../base/shapes.js" */
/** @typedef {{ games: Game[], recent: string[], most_played: string[], parked: any[], more_parked: boolean, known_players: Character[] }} Library */

const KINDS = {
  luck: _("Luck"),
  nerve: _("Nerve"),
  betting: _("Betting"),
  bluff: _("Bluff"),
  arithmetic: _("Arithmetic"),
};
const ON_A_SHELF = 4;
const RETRY_MS = 1500;

const page = /** @type {HTMLElement} */ (document.getElementById("library"));
let retry = 0;

const refresh = () => page.hidden || showLibrary();

on("table", (/** @type {Table} */ table, /** @type {Table | null} */ before) => {
  if (before && table.change === "start" && (!table.game || table.number === before.number)) refresh();
});

export async function showLibrary() {
  const library = await request("/page/library");
  clearTimeout(retry);
  if (library.error) {
    retry = setTimeout(refresh, RETRY_MS);
    return fill(page, el("p.paper", { role: "status" }, library.error));
  }
  const shelves = el("div");
  const wishes = () => /** @type {Wishes} */ (Object.fromEntries(new FormData(filters)));
  const fitting = () => library.games.filter((/** @type {Game} */ game) => fits(game, wishes()));
  const choose = (/** @type {Game} */ game) =>
    openSetup(asCalled(game, wishes().text), library.known_players, Number(wishes().players));
  const surprises = () => fitting().filter((/** @type {Game} */ game) => game.throws);
  const surprise = primary(_("Surprise us"), () => choose(surprises()[Math.floor(Math.random() * surprises().length)]));
  const show = () => {
    fill(shelves, shelvesOf(library, fitting(), choose));
    surprise.disabled = !surprises().length;
  };
  const onsubmit = (/** @type {Event} */ event) => event.preventDefault();
  const filters = el("form.filters", { role: "search", oninput: show, onsubmit }, filterFields(surprise));
  fill(page, filters, brokenFiles(library.faults), shelves);
  show();
}

/** @param {{ game: string, name: string, options: object }} table */
export async function openRules({ game, name, options }) {
  const card = await ask("/page/rules", { game, options });
  if (card) openDialog(name, () => rulesCard(card));
}

/** @param {string} id @param {object} settings */
export async function setUp(id, settings) {
  /** @type {Library | null} */
  const library = await ask("/page/library");
  if (library) openSetup({ ...library.games.find((game) => game.id === id), settings }, library.known_players, 0);
}

/** @param {Element} surprise */
function filterFields(surprise) {
  /** @type {(name: string, any: string, choices: (string | number)[][]) => Element} */
  const select = (name, any, choices) =>
    el(
      "select",
      { name, "aria-label": any },
      [["", any], ...choices].map(([value, label]) => el("option", { value }, label)),
    );
  const upTo = (/** @type {number} */ most) => range(most).map((n) => n + 1);
  return [
    el(
      "div.row",
      el("input", { type: "search", name: "text", placeholder: _("Search"), "aria-label": _("Search") }),
      surprise,
    ),
    select(
      "players",
      _("Players"),
      upTo(12).map((n) => [n, ngettext("{n} player", "{n} players", n)]),
    ),
    select(
      "age",
      _("Youngest"),
      [5, 6, 7, 8, 9].map((age) => [age, _("{age} years old", { age })]),
    ),
    select(
      "minutes",
      _("Time"),
      [5, 10, 20, 30].map((minutes) => [minutes, _("Up to {minutes} min", { minutes })]),
    ),
    select(
      "dice",
      _("Dice at hand"),
      upTo(6).map((n) => [n, ngettext("{n} die", "{n} dice", n)]),
    ),
    select("kind", _("Kind"), Object.entries(KINDS)),
  ];
}

/** @param {Library} library @param {Game[]} games @param {(game: Game) => void} choose */
function shelvesOf(library, games, choose) {
  const unshelved = new Map(games.map((game) => [game.id, game]));
  /** @param {string} title @param {string[]} ids */
  const shelf = (title, ids, most = ON_A_SHELF) => {
    const some = [...new Set(ids)].flatMap((id) => unshelved.get(id) ?? []).slice(0, most);
    for (const { id } of some) unshelved.delete(id);
    return (
      some.length > 0 && [
        el("h2", title),
        el(
          "ul.shelf",
          some.map((game) => box(game, choose)),
        ),
      ]
    );
  };
  const favourites = games.filter((game) => game.is_a_favourite).sort((a, b) => a.age - b.age);
  const all = [...games].sort(
    (a, b) => Number(!b.throws) - Number(!a.throws) || a.name.localeCompare(b.name, language, { numeric: true }),
  );
  return [
    parkedShelf(
      library.parked.filter(({ game }) => unshelved.has(game)),
      library.more_parked,
    ),
    shelf(_("Played lately"), library.recent),
    shelf(_("Favourites"), [...library.most_played, ...favourites.map(({ id }) => id)]),
    shelf(
      unshelved.size < games.length ? _("More games") : _("Games"),
      all.map(({ id }) => id),
      all.length,
    ),
    !games.length && el("p.paper", _("No game fits all of that.")),
  ];
}

/** @param {Game} game @param {(game: Game) => void} choose */
function box(game, choose) {
  const [fewest, most] = game.players;
  const players =
    fewest < most ? _("{fewest}–{most} players", { fewest, most }) : ngettext("{n} player", "{n} players", most);
  const drawing = ownPicture(game) ?? svg("use", { href: `/static/games.svg#game-${game.id}` });
  const picture = svg("svg.lid", { "aria-hidden": "true" }, drawing);
  const facts = game.throws && [
    el("span.tags", el("span", _("{minutes} min", game)), el("span", _("Age {age}+", game))),
    el("small", [ngettext("{n} die", "{n} dice", game.dice), players].join(" · ")),
  ];
  const content = [picture, el("strong", game.name), el("span.blurb", game.fun), facts];
  return el(
    "li",
    button(content, () => choose(game), { class: "box", "data-kind": game.kind, "data-game": game.id }),
  );
}
