// Choosing an animal and a colour.
import { openDialog } from "../dialog.js";
import { el, primary, range, redrawn, toggle } from "../dom.js";
import { badge } from "../pieces.js";
import { ask } from "../requests.js";
import { _ } from "../words.js";

/** @import { Character } from "../base/shapes.js" */
/** @typedef {"animal" | "colour"} Trait */

// In the order of animals/ and base.css.
export const NAMES = {
  animal: [
    _("Fox"),
    _("Bear"),
    _("Cat"),
    _("Frog"),
    _("Rabbit"),
    _("Owl"),
    _("Piglet"),
    _("Lion"),
    _("Panda"),
    _("Penguin"),
    _("Dog"),
    _("Elk"),
  ],
  colour: [
    _("Red"),
    _("Blue"),
    _("Purple"),
    _("Orange"),
    _("Turquoise"),
    _("Pink"),
    _("Green"),
    _("Dark blue"),
    _("Brown"),
    _("Grey"),
    _("Dark red"),
    _("Yellow"),
  ],
};

/** What was wished for, or the next that nobody has. @param {Character[]} others @param {Character} wish */
export function unlike(others, wish) {
  /** @param {Trait} trait */
  const free = (trait) => {
    const all = range(NAMES[trait].length).map((step) => (wish[trait] + step) % NAMES[trait].length);
    return all.find((each) => !others.some((other) => other[trait] === each)) ?? wish[trait];
  };
  return { name: wish.name, animal: free("animal"), colour: free("colour") };
}

/** The seats whose characters were chosen by hand. @type {WeakSet<Character>} */
const chosenFor = new WeakSet();

/**
 * Gives known players their own characters, whichever seats their names are typed into.
 * @param {Character[]} seats Changed in place.
 * @param {Character[]} known
 */
export function dress(seats, known) {
  /** @param {Character} seat */
  const own = (seat) =>
    chosenFor.has(seat) ? seat : known.find(({ name }) => name.toLowerCase() === seat.name.trim().toLowerCase());
  const claim = (/** @type {Character} */ seat) => Number(chosenFor.has(seat)) + Number(Boolean(own(seat)));
  const people = seats.filter(({ robot }) => !robot).sort((one, other) => claim(other) - claim(one));
  people.forEach((seat, place) => {
    Object.assign(seat, unlike(people.slice(0, place), { ...(own(seat) ?? seat), name: seat.name }));
  });
}

/**
 * Changes the seats in place. Whoever had what is chosen gets the chooser's.
 * @param {Character} seat
 * @param {Character[]} seats
 * @param {() => void} onChange
 */
export function chooseCharacter(seat, seats, onChange) {
  /** @param {Trait} trait @param {() => void} redraw */
  const choices = (trait, redraw) =>
    NAMES[trait].map((label, value) => {
      const choose = () => {
        for (const other of seats) if (other !== seat && other[trait] === value) other[trait] = seat[trait];
        seat[trait] = value;
        chosenFor.add(seat);
        redraw();
        onChange();
      };
      const picture = trait === "animal" ? badge({ ...seat, animal: value }) : el("i.avatar", { "data-colour": value });
      return toggle(picture, seat[trait] === value, choose, { "aria-label": label });
    });
  openDialog(seat.name.trim() || _("Choose an animal and a colour"), (/** @type {() => void} */ close) => [
    redrawn("div.characters", (/** @type {() => void} */ redraw) => [
      el("div.animals", choices("animal", redraw)),
      el("div.colours", choices("colour", redraw)),
    ]),
    primary(_("Done"), close),
  ]);
}

/** Resolves to whether they were saved. @param {Character[]} seats */
export async function remember(seats) {
  const people = seats.filter(({ robot }) => !robot);
  const chosen = (/** @type {Trait} */ trait) => Object.fromEntries(people.map((seat) => [seat.name, seat[trait]]));
  return Boolean((await ask("/page/colours", chosen("colour"))) && (await ask("/page/animals", chosen("animal"))));
}
