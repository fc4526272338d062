// A score sheet: a row for each box and a column for each player. Empty boxes are picked right on it.

import { tag } from "../base/sketch.js";
import { redrawn } from "../dom.js";
import { fittedName, widthInEms } from "../felt/names.js";
import { badge, die } from "../pieces.js";
import { _, numeral, signed } from "../words.js";
import { crown, seatProperties } from "./seat.js";
import { HEADING, layOut, roomForTheName } from "./sheet-layout.js";

/** @import { Choice, Room, Scene, Seat } from "../base/shapes.js" */
/** @import { Send } from "../felt/stage.js" */
/** @typedef {{ kind: string, label: unknown, cell: (seat: Seat) => unknown }} Row */

/** The choices that are made on the sheet, and so need no other button. @param {Scene} scene */
export function choicesOnTheSheet({ board, prompt }) {
  const choices = prompt?.offers.flatMap((offer) => offer.choices ?? []) ?? [];
  const picks = new Set(board.boxes?.map(({ id }) => `pick ${id}`));
  return choices.filter(({ move, worth }) => worth !== null && picks.has(move));
}

/** @param {Scene} scene @param {Room} room @param {Send} send */
export function sheet(scene, room, send) {
  const { seats } = scene;
  const rows = rowsOf(scene, send);
  const { blocks, columns, label, other, row, em } = layOut(rows, scene.board.upper, seats, room);
  const first = Math.max(
    0,
    seats.findIndex(({ name }) => name === scene.turn),
  );
  let wanted = seats[first];
  /** @param {() => void} redraw */
  const draw = (redraw) => {
    const inTurn = [...new Set([seats[first], wanted, ...seats.slice(first), ...seats])];
    const shown = seats.filter((seat) => inTurn.indexOf(seat) < columns);
    /** @param {Seat} seat */
    const tab = (seat) => {
      const onclick = () => {
        wanted = seat;
        redraw();
      };
      const face = [badge(seat), tag("span.unseen", seat.name), tag("b", numeral(seat.score)), crown(seat, scene)];
      return tag("button", { type: "button", "aria-pressed": String(shown.includes(seat)), onclick }, face);
    };
    return [
      columns < seats.length && tag("div.everybody", seats.map(tab)),
      tag(
        "div.blocks",
        blocks.map((block) => tag("div.block", table(block, shown, scene, other / room.text))),
      ),
    ];
  };
  return redrawn("div.sheet", draw, {
    class: label < 100 * room.text && "narrow",
    "--em": `${em}px`,
    "--row": `${row}px`,
    "--heading": `${(HEADING * row) / 48}px`,
    "--label": `${label}px`,
    "--other": `${other}px`,
  });
}

/** @param {Row[]} rows @param {Seat[]} seats @param {Scene} scene @param {number} width */
function table(rows, seats, scene, width) {
  /** @param {Seat} seat */
  const heading = (seat) =>
    tag("th", { scope: "col", ...seatProperties(seat, scene) }, badge(seat), nameWithin(seat.name, width));
  /** @param {Row} row */
  const line = ({ kind, label, cell }) =>
    tag(
      `tr.${kind}`,
      tag("th", { scope: "row" }, label),
      seats.map((seat) => box(cell(seat))),
    );
  const columns = seats.map(({ name }) => tag("col", { class: name === scene.turn && "current" }));
  return tag(
    "table",
    tag("colgroup", tag("col"), columns),
    tag("thead", tag("tr", tag("td"), seats.map(heading))),
    tag("tbody", rows.map(line)),
  );
}

/** Whole if there is room, and else its first word or its initials. @param {string} name @param {number} width */
function nameWithin(name, width) {
  const fits = (/** @type {string} */ text) => Math.round(width) >= roomForTheName(text);
  if (fits(name)) return fittedName(name);
  const words = name.split(/[\s-]+/);
  const short = [words[0], words.map(([initial]) => initial).join("")].find(fits);
  return [short && tag("div", { "aria-hidden": "true" }, fittedName(short)), tag("bdi.unseen", name)];
}

// Most are empty, and so need not be compared.
const EMPTY = tag("td");
/** @param {unknown} content */
const box = (content) => (content === null ? EMPTY : tag("td", content));

/** @param {Scene} scene @param {Send} send @returns {Row[]} */
function rowsOf(scene, send) {
  const { board, options, turn } = scene;
  const choices = new Map(choicesOnTheSheet(scene).map((choice) => [choice.move, choice]));
  const boxes = board.boxes.map(({ id, label }, place) => ({
    kind: "box-row",
    label:
      place < board.upper || id === label
        ? tag("span.of-a-face", die(place + 1), id !== label && unbroken(label))
        : unbroken(label),
    cell: (/** @type {Seat} */ seat) => {
      const choice = seat.name === turn && choices.get(`pick ${id}`);
      return choice ? offered(choice, send) : written(seat.marks[id], board.unit);
    },
  }));
  /** @type {(label: unknown, cell: Row["cell"], kind?: string) => Row} */
  const sum = (label, cell, kind = "sum-row") => ({ kind, label, cell });
  const bonus = [
    sum([_("Sum"), tag("small", _("of {threshold}", options))], ({ sums }) => [
      sums.upper,
      sums.bonus === null && pace(sums.ahead),
    ]),
    sum([_("Bonus"), tag("small", options.bonus)], ({ sums }) => written(sums.bonus ?? undefined, board.unit)),
  ];
  return [
    ...boxes.slice(0, board.upper),
    ...(board.upper && options.bonus ? bonus : []),
    ...boxes.slice(board.upper),
    ...(board.rest ? [sum(unbroken(board.rest), ({ sums }) => sums.rest || null)] : []),
    sum(
      unbroken(board.unit === "rounds" ? _("Rounds won") : _("Total")),
      (seat) => [tag("b.score", numeral(seat.score)), crown(seat, scene)],
      "total-row",
    ),
  ];
}

/** It shrinks until its longest word fits a line. @param {string} text */
const unbroken = (text) => tag("span.unbroken", { "--ems": Math.max(...text.split(" ").map(widthInEms)) }, text);

/** @param {number} ahead */
const pace = (ahead) => ahead !== 0 && tag("small.pace", { class: ahead > 0 ? "ahead" : "behind" }, signed(ahead));

/** @param {number | undefined} points @param {string} unit */
function written(points, unit) {
  if (points === undefined) return null;
  if (unit === "rounds") return tag("b.crossed", "×");
  return points || tag("span.struck", 0);
}

/** @param {Choice} choice @param {Send} send */
function offered({ move, label, worth }, send) {
  const shown = worth || tag("span.struck");
  if (!send) return tag("span.offered", shown);
  const name = worth ? `${label} ${worth}` : _("Strike out {box}", { box: label });
  const properties = { type: "button", class: !worth && "worthless", "aria-label": name, "data-verb": "pick" };
  return tag("button.offered", { ...properties, "data-move": move, onclick: () => send(move) }, shown);
}
