// The same game again, with the start moved one seat on.

import { asFields, presentChoices } from "../company/choices.js";
import { change, now } from "../connection.js";
import { primary } from "../dom.js";
import { remember } from "../library/characters.js";
import { setUp } from "../library/library.js";
import { _ } from "../words.js";

/** @param {{ game: string, seats: import("../base/shapes.js").Seat[], options: object, fewest_players: number }} table */
export function rematch({ game, seats, options, fewest_players: fewest }) {
  if (seats.length < fewest) return primary(_("Rematch"), () => setUp(game, options)); // Somebody has left.
  const { version } = /** @type {any} */ (now.table);
  const [first, ...others] = seats.map(({ name }) => name);
  const start = async (/** @type {{ currentTarget: HTMLButtonElement }} */ { currentTarget: button }) => {
    button.disabled = true;
    // A character that nobody chose goes by the seat, and must stay with its player.
    const again = { game, players: [...others, first], options, ...asFields(presentChoices()) };
    if (await remember(seats)) await change("/api/games", again, version);
    button.disabled = false;
  };
  return primary(_("Rematch"), start);
}
