// A score sheet: a row for each box and a column for each player. Empty boxes are picked right on it.
import { button, el, fill, toggle } from "../dom.js";
import { widthInEms } from "../names.js";
import { badge, die } from "../pieces.js";
import { _, signed } from "../words.js";
import { crown, seatProperties } from "./seat.js";
import { HEADING, layOut } from "./sheet-layout.js";

/** @import { Choice, Room, Scene, Seat } from "../shapes.js" */
/** @import { Send } from "../stage.js" */
/** @typedef {{ kind: string, label: unknown, cell: (seat: Seat) => unknown }} Row */

/** The choices that are made on the sheet, and so need no other button. @param {Scene} scene */
export function choicesOnTheSheet({ board, prompt }) {
  const choices = prompt?.offers.flatMap((offer) => offer.choices ?? []) ?? [];
  return choices.filter(({ move, worth }) => worth !== null && board.boxes?.some(({ id }) => move === `pick ${id}`));
}

/** @param {Scene} scene @param {Room} room @param {Send} send */
export function sheet(scene, room, send) {
  const { seats } = scene;
  const rows = rowsOf(scene, send);
  const { blocks, columns, label, other, row, em } = layOut(rows, scene.board.upper, seats.length, room);
  const first = Math.max(
    0,
    seats.findIndex(({ name }) => name === scene.turn),
  );
  const element = el("div.sheet", {
    class: label < 100 && "narrow",
    "--em": `${em}px`,
    "--row": `${row}px`,
    "--heading": `${(HEADING * row) / 48}px`,
    "--label": `${label}px`,
    "--other": `${other}px`,
  });
  /** @param {Seat} wanted */
  const draw = (wanted) => {
    const inTurn = new Set([seats[first], wanted, ...seats.slice(first), ...seats]);
    const shown = seats.filter((seat) => [...inTurn].indexOf(seat) < columns);
    /** @param {Seat} seat */
    const tab = (seat) =>
      toggle(
        [badge(seat), el("span.unseen", seat.name), el("b", seat.score), crown(seat, scene)],
        shown.includes(seat),
        () => {
          draw(seat);
          element.querySelectorAll(".everybody button")[seats.indexOf(seat)].focus();
        },
      );
    fill(
      element,
      columns < seats.length && el("div.everybody", seats.map(tab)),
      el(
        "div.blocks",
        blocks.map((block) => table(block, shown, scene, other)),
      ),
    );
  };
  draw(seats[first]);
  return element;
}

/** @param {Row[]} rows @param {Seat[]} seats @param {Scene} scene @param {number} width */
function table(rows, seats, scene, width) {
  /** @param {Seat} seat */
  const heading = (seat) =>
    el(
      "th",
      { scope: "col", ...seatProperties(seat, scene) },
      badge(seat),
      // An animal alone is better than half a name.
      el(
        (width - 4) / widthInEms(seat.name) >= 9 ? "bdi.name.fitted" : "bdi.unseen",
        { "--ems": widthInEms(seat.name) },
        seat.name,
      ),
    );
  /** @param {Row} row */
  const line = ({ kind, label, cell }) =>
    el(
      `tr.${kind}`,
      el("th", { scope: "row" }, label),
      seats.map((seat) => el("td", { class: seat.name === scene.turn && "current" }, cell(seat))),
    );
  return el("table", el("thead", el("tr", el("td"), seats.map(heading))), el("tbody", rows.map(line)));
}

/** @param {Scene} scene @param {Send} send @returns {Row[]} */
function rowsOf(scene, send) {
  const { board, options, turn } = scene;
  const choices = choicesOnTheSheet(scene);
  const boxes = board.boxes.map(({ id, label }, place) => ({
    kind: "box-row",
    label:
      place < board.upper || id === label
        ? el("span.of-a-face", die(place + 1), id !== label && el("span", label))
        : label,
    cell: (/** @type {Seat} */ seat) => {
      const choice = seat.name === turn && choices.find(({ move }) => move === `pick ${id}`);
      return choice ? offered(choice, send) : written(seat.marks[id], board.unit);
    },
  }));
  /** @type {(label: unknown, cell: Row["cell"], kind?: string) => Row} */
  const sum = (label, cell, kind = "sum-row") => ({ kind, label, cell });
  const bonus = [
    sum([_("Sum"), el("small", _("of {threshold}", options))], ({ sums }) => [
      sums.upper,
      sums.bonus === null && pace(sums.ahead),
    ]),
    sum([_("Bonus"), el("small", options.bonus)], ({ sums }) => written(sums.bonus ?? undefined, board.unit)),
  ];
  return [
    ...boxes.slice(0, board.upper),
    ...(board.upper && options.bonus ? bonus : []),
    ...boxes.slice(board.upper),
    ...(board.rest ? [sum(board.rest, ({ sums }) => sums.rest || null)] : []),
    sum(
      board.unit === "rounds" ? _("Rounds won") : _("Total"),
      (seat) => [el("b.score", seat.score), crown(seat, scene)],
      "total-row",
    ),
  ];
}

/** @param {number} ahead */
const pace = (ahead) => ahead !== 0 && el("small.pace", { class: ahead > 0 ? "ahead" : "behind" }, signed(ahead));

/** @param {number | undefined} points @param {string} unit */
function written(points, unit) {
  if (points === undefined) return null;
  if (unit === "rounds") return el("b.crossed", "×");
  return points || el("span.struck", el("span.unseen", 0));
}

/** @param {Choice} choice @param {Send} send */
function offered({ move, label, worth }, send) {
  const shown = worth || el("span.struck");
  if (!send) return el("span.offered", shown);
  const name = worth ? `${label} ${worth}` : _("Strike out {box}", { box: label });
  return button(shown, () => send(move), {
    class: worth ? "offered" : "offered worthless",
    "aria-label": name,
    "data-verb": "pick",
  });
}
