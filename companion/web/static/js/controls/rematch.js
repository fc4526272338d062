// The same game again, with the start moved one seat on.

import { tag } from "../base/sketch.js";
import { asFields, presentChoices } from "../company/choices.js";
import { change } from "../connection.js";
import { remember } from "../library/characters.js";
import { setUp } from "../library/library.js";
import { _ } from "../words.js";

/** @param {any} table */
export function rematch({ game, seats, options, version, fewest_players: fewest }) {
  const [first, ...others] = seats.map((/** @type {{ name: string }} */ { name }) => name);
  const start = async (/** @type {{ currentTarget: HTMLButtonElement }} */ { currentTarget: button }) => {
    button.disabled = true;
    // A character that nobody chose goes by the seat, and must stay with its player.
    const again = { game, players: [...others, first], options, ...asFields(presentChoices()) };
    if (await remember(seats)) await change("/api/games", again, version);
    button.disabled = false;
  };
  const onclick = seats.length < fewest ? () => setUp(game, options) : start; // Somebody may have left.
  return tag("button.primary.rematch", { type: "button", onclick }, _("Rematch"));
}
