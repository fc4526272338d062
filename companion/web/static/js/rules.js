import { el } from "./dom.js";
import { keyTo } from "./felt/effects.js";
import { die } from "./pieces.js";
import { _ } from "./words.js";

export const rulesCard = ({ card, rulings, differences, examples, key }) =>
  el(
    "section.rules",
    card.map((rule) => el("p", rule)),
    keyTo(key),
    examples.length > 0 && [el("h3", _("For example")), examples.map(({ dice, means }) => el("p.example", el("span.dice", dice.map(die)), means))],
    rulings.length > 0 && [el("h3", _("The referee’s rulings")), el("ul", rulings.map((ruling) => el("li", ruling)))],
    differences.length > 0 && [el("h3", _("If you know it from elsewhere")), el("ul", differences.map((each) => el("li", each)))],
  );
