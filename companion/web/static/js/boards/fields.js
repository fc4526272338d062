// Fields that all players share: the fish, and the table-tennis line.
import { range } from "../dom.js";
import { labelled, matchstick, pawn } from "../pieces.js";
import { tag } from "../base/sketch.js";
import { _ } from "../words.js";

const FISH = "M10 150C80 20 340 0 500 125L620 50Q590 150 620 250L500 175C340 300 80 280 10 150Z";

export const fields = (table) => ({ fish, court })[table.board.figure](table);

function fish({ board, marks }) {
  const field = (label, index) => {
    const [x, count] = [index ? 60 + 97 * index : 78, marks[index + 1] ?? 0];
    const spacing = Math.min(12, 60 / count);
    return [
      index > 0 && tag("path.scale", { d: `M${x - 52} 20Q${x - 22} 150 ${x - 52} 280` }),
      tag("text", { x, y: 296 }, label),
      range(count).map((n) => matchstick(`translate(${x + 10 + spacing * (n - (count - 1) / 2)} 152) scale(2.2) rotate(8)`)),
    ];
  };
  return tag(
    "svg.board.fish",
    { viewBox: "0 0 630 305", "data-pot": true, ...labelled(_("The fish")) },
    tag("clipPath", { id: "fish" }, tag("path", { d: FISH })),
    tag("path.fin", { d: "M190 60Q290-25 390 75ZM230 235Q340 295 385 215Z" }),
    tag("path.body", { d: FISH }),
    tag("circle.eye", { cx: 62, cy: 128, r: 9 }),
    board.labels.map(field),
  );
}

function court({ board, marks, seats }) {
  const at = (index) => 78 + 42 * index;
  const net = (board.labels.length - 1) / 2;
  const mark = (label, index) => [
    tag("path", { class: index === net && "net", d: index === net ? `M${at(index)} 12V208` : `M${at(index)} 98v24` }),
    tag("text", { x: at(index), y: 242 }, label),
    marks[index + 1] > 0 && tag("circle.ball", { cx: at(index), cy: 110, r: 17 }),
  ];
  return tag(
    "svg.board.court",
    { viewBox: "0 0 660 255", ...labelled(_("The table-tennis table")) },
    tag("rect", { x: 54, y: 24, width: 552, height: 172, rx: 8 }),
    tag("path", { d: "M54 110H606" }),
    board.labels.map(mark),
    seats.map((seat, index) => pawn(seat, index ? 635 : 25, 110, 23)),
  );
}
