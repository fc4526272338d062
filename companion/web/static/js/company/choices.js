// Who has the coach, and who throws for the robots: in the set-up, and during a game.

import { theCompany, theTable } from "../base/shapes.js";
import { openDialog } from "../dialog.js";
import { el, icon, primary, redrawn, toggle } from "../dom.js";
import { NAMES } from "../library/characters.js";
import { badge } from "../pieces.js";
import { ask } from "../requests.js";
import { _ } from "../words.js";

/** @import { Character } from "../base/shapes.js" */
/** @typedef {{ seats: (Character & { coached?: boolean })[], realDice: boolean }} Choices */

/** As they are at the table now. @returns {Choices} */
export function presentChoices() {
  const company = theCompany();
  const seats = (theTable().seats ?? []).map(({ name, colour, animal, robot }) => {
    return { name, colour, animal, robot, coached: company?.coached.includes(name) };
  });
  return { seats, realDice: Boolean(company?.real_dice) };
}

/** As the server takes them. @param {Choices} choices */
export const asFields = ({ seats, realDice }) => ({
  robots: Object.fromEntries(seats.filter(({ robot }) => robot).map(({ name, robot }) => [name, robot])),
  coached: seats.filter(({ coached }) => coached).map(({ name }) => name),
  real_dice: realDice && seats.some(({ robot }) => robot),
});

/** Edits `choices` in place. @param {Choices} choices @param {() => void} onChange */
export function companyControls(choices, onChange) {
  const coaching = choices.seats.map((seat) => {
    const flip = () => {
      seat.coached = !seat.coached;
      onChange();
    };
    const name = seat.name.trim() || NAMES.animal[seat.animal];
    return (
      !seat.robot && toggle(badge(seat), Boolean(seat.coached), flip, { "aria-label": _("Coach for {name}", { name }) })
    );
  });
  const flipTheDice = () => {
    choices.realDice = !choices.realDice;
    onChange();
  };
  return el(
    "div.company",
    coaching.some(Boolean) && el("div", el("span", icon("bulb"), _("Coach for")), coaching),
    choices.seats.some(({ robot }) => robot) && toggle(_("We throw for the robots"), choices.realDice, flipTheDice),
  );
}

export function openCompany() {
  const [choices, game] = [presentChoices(), theTable().number];
  const controls = (/** @type {() => void} */ redraw) =>
    companyControls(choices, async () => {
      redraw();
      if (await ask("/page/company", { game, ...asFields(choices) })) return;
      Object.assign(choices, presentChoices());
      redraw();
    });
  openDialog(_("Robots and the coach"), (/** @type {() => void} */ close) => [
    el("p", _("The coach gives hints, and shows luck and skill after the game.")),
    redrawn("div", controls),
    primary(_("Done"), close),
  ]);
}
