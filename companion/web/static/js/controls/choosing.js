import { play } from "../connection.js";
import { el } from "../dom.js";

export function choosing({ choices, verb, send = play }) {
  const longest = Math.max(...choices.map(({ label }) => label.length));
  const size = choices.length === 1 ? "alone" : longest <= 3 ? "short" : longest <= 16 ? "medium" : "long";
  const choice = ({ move, label, worth }) =>
    el(
      worth === null ? "button.choice" : "button.choice.valued",
      { "data-verb": verb, class: worth === 0 && "worthless", onclick: () => send(move) },
      el("span", label),
      worth !== null && el("b.worth", worth),
    );
  return el(`div.choices.${size}`, choices.map(choice));
}
