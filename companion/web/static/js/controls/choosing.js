import { change, now, play } from "../connection.js";
import { confirmed } from "../dialog.js";
import { el } from "../dom.js";
import { _ } from "../words.js";

async function endTheGame(move) {
  const { version } = now.table;
  if (await confirmed(_("End the game now?"), _("The most points win."), _("End the game"))) await change("/api/moves", { move }, version);
}

export function choosing({ choices, verb, ends_the_game: isFinal = false, send = isFinal ? endTheGame : play }) {
  const longest = Math.max(...choices.map(({ label }) => label.length));
  const size = choices.length === 1 ? "alone" : longest <= 3 ? "short" : longest <= 16 ? "medium" : "long";
  const choice = ({ move, label, worth }) =>
    el(
      worth === null ? "button.choice" : "button.choice.valued",
      { "data-verb": verb, "data-move": move, class: worth === 0 && "worthless", onclick: () => send(move) },
      el("span", label),
      worth !== null && el("b.worth", worth),
    );
  return el(`div.choices.${size}`, choices.map(choice));
}
