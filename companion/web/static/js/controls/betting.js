import { now, play } from "../connection.js";
import { toast } from "../dialog.js";
import { button, el, primary, redrawn, toggle } from "../dom.js";
import { _ } from "../words.js";
import { stepper } from "./stepper.js";

export function betting({ most, fields, same, send = play }) {
  const bet = (stake, on) =>
    Number.isInteger(stake) && stake >= 1 && stake <= most
      ? send(on ? `bet ${stake} on ${on}` : `bet ${stake}`)
      : toast(_("A stake must be a whole number from 1 to {most}.", { most }));
  let stake = same?.stake ?? 1;
  const field = ({ id, label }) => primary(label, () => bet(stake, id), { "data-verb": "bet" });
  const again = () => {
    const on = fields.find(({ id }) => id === same.on)?.label;
    const label = on ? _("Same bet: {stake} on {on}", { ...same, on }) : _("Same bet: {stake}", same);
    return button(label, () => bet(same.stake, same.on));
  };
  return [
    el("div.labelled", _("Stake"), stepper({ label: _("Stake"), value: stake, min: 1, max: most, onchange: (to) => (stake = to) })),
    fields.length > 0 && el("small", _("Tap what you bet on.")),
    el("div.choices.fields", (fields.length ? fields : [{ label: _("Bet") }]).map(field)),
    same && again(),
  ];
}

export function covering({ most, bets, send = play }) {
  const chosen = new Set();
  const total = (some) => some.reduce((sum, { stake }) => sum + stake, 0);
  const cover = (some) => send(`cover ${some.map(({ seat }) => seat).join(" ")}`);
  return redrawn("div.covering", (redraw) => {
    const left = most - total([...chosen]);
    const choice = (one) =>
      toggle(
        [el("bdi", now.table.players[one.seat - 1]), el("b.worth", one.stake)],
        chosen.has(one),
        () => (chosen.delete(one) || chosen.add(one), redraw()),
        { class: "choice valued", disabled: !chosen.has(one) && one.stake > left },
      );
    return [
      el("div.choices.medium", bets.map(choice)),
      el(
        "div.row",
        primary(_("Cover these"), () => cover([...chosen]), { disabled: !chosen.size, "data-verb": "cover" }),
        total(bets) <= most && primary(_("Cover all"), () => cover(bets)),
      ),
    ];
  });
}
