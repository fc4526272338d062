// Choosing the dice to keep: the dice themselves, and the button that says so.
import { play } from "../connection.js";
import { button, el, fill, primary, toggle } from "../dom.js";
import { sign } from "../felt/effects.js";
import { die } from "../pieces.js";
import { sayWhatIsHeld, speakUp } from "../voice/croupier.js";
import { _, ngettext } from "../words.js";

/**
 * @typedef {object} Keeping
 * @property {number[]} showing In the order in which they are shown.
 * @property {number[][]} keeps
 * @property {number[]} guess Those that are held to begin with.
 * @property {number} [apart] So many of the first were kept before.
 * @property {boolean[]} [scoring]
 * @property {(move: string) => unknown} [send]
 * @property {(kept: number[]) => void} [onHold]
 */

/** @param {number[]} dice @param {number} face */
const times = (dice, face) => dice.filter((other) => other === face).length;

/** @param {Keeping} offer */
export function keeping({ showing, keeps, guess, apart = 0, scoring = [], send = play, onHold }) {
  const keep = (/** @type {number[]} */ dice) => send(["keep", ...dice].join(" "));
  const held = showing.map((face, place) => times(showing.slice(0, place), face) < times(guess, face));
  const byTurning = keeps.filter((dice) => dice.some((face) => times(dice, face) > times(showing, face)));
  const turning = byTurning.map((dice) =>
    button([_("Turn a die and keep"), el("span.dice", dice.map(die))], () => keep(dice)),
  );
  const buttons = el("div.keeping", { ontyped });
  const showButtons = () => {
    const kept = showing.filter((_face, place) => held[place]).sort();
    const isLegal = keeps.some((dice) => dice.join() === kept.join());
    const none = isLegal ? _("Throw all again") : _("Tap dice to keep");
    const label = kept.length ? ngettext("Keep {n} die", "Keep {n} dice", kept.length) : none;
    fill(
      buttons,
      primary(label, () => keep(kept), { disabled: !isLegal, "data-verb": "keep" }),
      turning,
    );
    onHold?.(kept);
    return kept;
  };
  /** A digit holds one more die of that face, or else lets them all go. @param {CustomEvent} event */
  function ontyped({ detail: typed }) {
    if (typed === "Enter") return onEnter();
    const places = showing.flatMap((face, place) => (String(face) === typed ? [place] : []));
    const loose = places.find((place) => !held[place]);
    for (const place of loose === undefined ? places : [loose]) dice[place].click();
    if (places.length) buttons.querySelector("button")?.focus({ preventScroll: true });
    else if (/^\d$/.test(typed)) speakUp(_("No die shows that"));
  }
  /** Keeping none takes two presses, since many end a typed throw with Enter. */
  function onEnter() {
    if (document.activeElement?.matches("button:enabled, a, summary")) return;
    const control = /** @type {HTMLButtonElement} */ (buttons.querySelector("button"));
    if (control.disabled) return speakUp(held.includes(true) ? _("Those dice cannot be kept") : control.textContent);
    if (held.includes(true)) return control.click();
    addEventListener("keyup", () => control.focus({ preventScroll: true }), { once: true });
    speakUp(control.textContent);
  }
  /** @param {number} face @param {number} place */
  const hold = (face, place) => {
    const flip = () => {
      held[place] = !held[place];
      control.setAttribute("aria-pressed", String(held[place]));
      sayWhatIsHeld(showButtons());
    };
    const marks = [
      scoring[place] && "scores",
      place < apart ? "kept-before" : place === apart && apart > 0 && "first-new",
    ];
    const control = toggle([die(face), scoring[place] && sign("scores")], held[place], flip, {
      class: ["die-button hold", ...marks].filter(Boolean).join(" "),
      "data-face": face,
    });
    return control;
  };
  showButtons();
  const dice = showing.map(hold);
  return [el("div.slots", dice), buttons];
}
