import { now, play } from "../connection.js";
import { button, el, primary, redrawn, toggle } from "../dom.js";
import { die } from "../pieces.js";
import { _, ngettext } from "../words.js";

const times = (dice, face) => dice.filter((other) => other === face).length;

export function keeping({ showing, keeps, send = play, guess = now.live.camera.seen?.kept ?? [] }) {
  const keep = (dice) => send(["keep", ...dice].join(" "));
  const held = showing.map((face, place) => times(showing.slice(0, place), face) < times(guess, face));
  const byTurning = keeps.filter((dice) => dice.some((face) => times(dice, face) > times(showing, face)));
  return redrawn("div.keeping", (redraw) => {
    const kept = showing.filter((_face, place) => held[place]);
    const legal = keeps.some((dice) => dice.join() === kept.join());
    const hold = (face, place) =>
      toggle(die(face), held[place], () => ((held[place] = !held[place]), redraw()), { class: "die-button hold" });
    const label = kept.length ? ngettext("Keep {n} die", "Keep {n} dice", kept.length) : legal ? _("Throw all again") : _("Tap dice to keep");
    return [
      el("div.slots", showing.map(hold)),
      primary(label, () => keep(kept), { disabled: !legal, "data-verb": "keep" }),
      byTurning.map((dice) => button([_("Turn a die and keep"), el("span.dice", dice.map(die))], () => keep(dice))),
    ];
  });
}
