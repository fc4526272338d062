// The last throw and the scores, to lay over a stream. Without the table it shows nothing.
import { tag, update } from "./base/sketch.js";
import { byId } from "./dom.js";
import { badge, die } from "./pieces.js";
import { _, language } from "./words.js";

/** @typedef {import("./base/shapes.js").Table & { is_won_by_rounds: boolean }} Table */

const RETRY_MS = 3000;

function connect() {
  const stream = new EventSource(`/overlay/events${location.search}`);
  stream.onmessage = ({ data }) => draw(JSON.parse(data));
  stream.onerror = () => {
    stream.close();
    draw(null);
    setTimeout(connect, RETRY_MS);
  };
}

/** @param {Table | null} table */
function draw(table) {
  const parts = table?.game ? [headline(table), scores(table)] : [];
  update(/** @type {HTMLElement} */ (byId("overlay")), parts);
}

/** @param {Table} table */
function headline({ name, outcome, prompt, throw: last }) {
  // While dice lie under a cup, the throw before would be taken for them.
  const shown = prompt?.secret ? null : last;
  const [kept, thrown] = [shown?.aside.map((face) => die(face)), shown?.dice.map(({ face }) => die(face))];
  const dice = [kept?.length ? tag("span.dice.aside", kept) : null, thrown && tag("span.dice", thrown)];
  return tag("p.plate", tag("bdi", shown?.player ?? name), dice, outcome && tag("b", outcome.verdict));
}

/** @param {Table} table */
function scores({ seats, board, pot, turn, over, winners, has_an_end: hasScores, is_won_by_rounds: byRounds }) {
  const plates = seats.map((seat) => {
    const isCurrent = seat.name === turn || winners.includes(seat.name);
    const looks = { "data-colour": seat.colour, "aria-current": isCurrent && "true", class: seat.out && "out" };
    const score = hasScores && amount(over && byRounds ? seat.rounds_won : seat.score);
    return tag("li.plate", looks, badge(seat), tag("bdi", seat.name), score);
  });
  return tag("ol", plates, board.pot && tag("li.plate", _("Pot"), amount(pot)));
}

/** @param {number} number */
const amount = (number) => tag("b", number.toLocaleString(language, { useGrouping: false }));

connect();
