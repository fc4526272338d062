// Who has the coach, who counts first, and who throws for the robots: in the set-up, and during a game.

import { theCompany, theTable } from "../base/shapes.js";
import { openDialog } from "../dialog.js";
import { el, icon, primary, redrawn, toggle } from "../dom.js";
import { NAMES } from "../library/characters.js";
import { badge } from "../pieces.js";
import { ask } from "../requests.js";
import { _ } from "../words.js";

/** @import { Character } from "../base/shapes.js" */
/** @typedef {{ seats: (Character & { coached?: boolean, counting?: boolean })[], realDice: boolean, hasACoach: boolean, addsUp: boolean }} Choices */

/** As they are at the table now. @returns {Choices} */
export function presentChoices() {
  const company = theCompany();
  const seats = (theTable().seats ?? []).map(({ name, colour, animal, robot }) => {
    const [coached, counting] = [company?.coached.includes(name), company?.counting.includes(name)];
    return { name, colour, animal, robot, coached, counting };
  });
  const { has_an_end: hasACoach, adds_up: addsUp } = theTable();
  return { seats, realDice: Boolean(company?.real_dice), hasACoach, addsUp };
}

/** As the server takes them. @param {Choices} choices */
export const asFields = ({ seats, realDice }) => ({
  robots: Object.fromEntries(seats.filter(({ robot }) => robot).map(({ name, robot }) => [name, robot])),
  coached: seats.filter(({ coached }) => coached).map(({ name }) => name),
  counting: seats.filter(({ counting }) => counting).map(({ name }) => name),
  real_dice: realDice && seats.some(({ robot }) => robot),
});

/** Edits `choices` in place. @param {Choices} choices @param {() => void} onChange */
export function companyControls(choices, onChange) {
  const people = choices.seats.filter(({ robot }) => !robot);
  /** @param {"coached" | "counting"} help @param {(name: string) => string} labelFor */
  const toggles = (help, labelFor) =>
    people.map((seat) => {
      const flip = () => {
        seat[help] = !seat[help];
        onChange();
      };
      const label = labelFor(seat.name.trim() || NAMES.animal[seat.animal]);
      return toggle(badge(seat), Boolean(seat[help]), flip, { "aria-label": label });
    });
  const coaching = toggles("coached", (name) => _("Coach for {name}", { name }));
  const counting = toggles("counting", (name) => _("{name} counts first", { name }));
  const flipTheDice = () => {
    choices.realDice = !choices.realDice;
    onChange();
  };
  return el(
    "div.company",
    people.length > 0 && choices.hasACoach && el("div", el("span", icon("bulb"), _("Coach for")), coaching),
    people.length > 0 && choices.addsUp && el("div", el("span", el("b", "1+2"), _("Counts first")), counting),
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
  openDialog(_("Robots and help"), (/** @type {() => void} */ close) => [
    choices.hasACoach && el("p", _("The coach gives hints, and shows luck and skill after the game.")),
    choices.addsUp && el("p", _("Whoever counts first is asked for the sum of their dice before it is shown.")),
    redrawn("div", controls),
    primary(_("Done"), close),
  ]);
}
