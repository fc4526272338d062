// A path of squares that winds back and forth, with a pawn for each player.
import { range, svg } from "../dom.js";
import { labelled, pawn } from "../pieces.js";
import { _ } from "../words.js";

const STEP = 100;

export function track({ board, seats }) {
  const labels = [_("Start"), ...board.squares];
  const across = labels.length > 15 ? 7 : 5;
  const centres = labels.map((_label, index) => {
    const [row, along] = [Math.floor(index / across), index % across];
    return [STEP * (0.5 + (row % 2 ? across - 1 - along : along)), STEP * (0.5 + row)];
  });
  const square = (label, index) => {
    const kind = board.hazards.includes(index) ? "hazard" : index === labels.length - 1 ? "finish" : !index && "start";
    const here = seats.filter((seat) => seat.score === index);
    return svg(
      "g.square",
      { class: kind, transform: `translate(${centres[index]})` },
      svg("rect", { x: -43, y: -43, width: 86, height: 86, rx: kind === "hazard" ? 43 : 18 }),
      kind === "hazard" && range(3).map((ring) => svg("circle", { r: 36 - 7 * ring })),
      svg("text", { y: here.length ? -21 : 11, class: here.length > 0 && "small" }, label),
      huddle(here, 0, 11, 29),
    );
  };
  return svg(
    "svg.board.track",
    { viewBox: `0 0 ${STEP * across} ${STEP * Math.ceil(labels.length / across)}`, ...labelled(_("The track")) },
    svg("polyline", { points: centres.join(" ") }),
    labels.map(square),
  );
}

/** Pawns that share a square, the smaller the more they are. */
function huddle(seats, x, y, room) {
  const across = Math.ceil(Math.sqrt(seats.length));
  const rows = Math.ceil(seats.length / across);
  const radius = Math.min(room, (1.4 * room) / across);
  const offset = (place, of) => radius * (2 * place + 1 - of);
  return seats.map((seat, index) =>
    pawn(seat, x + offset(index % across, across), y + offset(Math.floor(index / across), rows), radius),
  );
}
