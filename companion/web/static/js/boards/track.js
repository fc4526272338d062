// A path of squares that winds back and forth, with a pawn for each player.
import { range } from "../dom.js";
import { labelled, pawn } from "../pieces.js";
import { tag } from "../base/sketch.js";
import { _ } from "../words.js";

const STEP = 100;
const ROOM = 29; // The radius of a pawn that is alone.

export function track({ board, seats }) {
  const labels = [_("Start"), ...board.squares];
  const across = labels.length > 15 ? 7 : 5;
  const centres = labels.map((_label, index) => {
    const [row, along] = [Math.floor(index / across), index % across];
    return [STEP * (0.5 + (row % 2 ? across - 1 - along : along)), STEP * (0.5 + row)];
  });
  const square = (label, index) => {
    const kind = board.hazards.includes(index) ? "hazard" : index === labels.length - 1 ? "finish" : !index && "start";
    const isTaken = seats.some((seat) => seat.score === index);
    return tag(
      "g.square",
      { class: kind, transform: `translate(${centres[index]})` },
      tag("rect", { x: -43, y: -43, width: 86, height: 86, rx: kind === "hazard" ? 43 : 18 }),
      kind === "hazard" && range(3).map((ring) => tag("circle", { r: 36 - 7 * ring })),
      tag("text", { y: isTaken ? -21 : 11, class: isTaken && "small" }, label),
    );
  };
  return tag(
    "svg.board.track",
    { viewBox: `0 0 ${STEP * across} ${STEP * Math.ceil(labels.length / across)}`, ...labelled(_("The track")) },
    tag("polyline", { points: centres.join(" ") }),
    labels.map(square),
    seats.map((seat) => centres[seat.score] && huddled(seat, seats, centres[seat.score])),
  );
}

/** Pawns that share a square are the smaller the more they are. */
function huddled(seat, seats, [x, y]) {
  const here = seats.filter(({ score }) => score === seat.score);
  const index = here.indexOf(seat);
  const across = Math.ceil(Math.sqrt(here.length));
  const rows = Math.ceil(here.length / across);
  const radius = Math.min(ROOM, (1.4 * ROOM) / across);
  const offset = (place, of) => radius * (2 * place + 1 - of);
  return pawn(seat, x + offset(index % across, across), y + 11 + offset(Math.floor(index / across), rows), radius);
}
