import { el } from "./dom.js";
import { _ } from "./words.js";

export const rulesCard = ({ card, rulings, throws }) =>
  el(
    "section.rules",
    card.map((rule) => el("p", rule)),
    rulings.length > 0 && [el("h3", _("The referee’s rulings")), el("ul", rulings.map((ruling) => el("li", ruling)))],
    throws && el("small", _("About {throws} throws a game.", { throws })),
  );
