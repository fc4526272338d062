import { change, now, play } from "../connection.js";
import { confirmed } from "../dialog.js";
import { el } from "../dom.js";
import { party } from "../felt/effects.js";
import { die } from "../pieces.js";
import { _ } from "../words.js";

export async function endTheGame(move) {
  const { version } = now.table;
  if (await confirmed(_("End the game now?"), _("The most points win."), _("End the game"))) await change("/api/moves", { move }, version);
}

export function choosing({ choices, verb, ends_the_game: isFinal = false, send = isFinal ? endTheGame : play }) {
  const longest = Math.max(...choices.map(({ label }) => label.length));
  const size = choices[0].player ? "players" : choices.length === 1 ? "alone" : longest <= 3 ? "short" : longest <= 16 ? "medium" : "long";
  const choice = ({ move, label, worth, dice, player }) =>
    el(
      worth === null ? "button.choice" : "button.choice.valued",
      { "data-verb": verb, "data-move": move, "data-for": player, class: worth === 0 && "worthless", onclick: () => send(move) },
      player && party(player, now.table),
      dice && size === "short" && el("span.dice", { "aria-hidden": "true" }, dice.map(die)),
      el(player ? "bdi" : "span", label),
      worth !== null && el("b.worth", worth),
    );
  return el(`div.choices.${size}`, choices.map(choice));
}
