// The options of a game that is being set up: a few named ways to play, and each option behind them.
import { stepper } from "../controls/stepper.js";
import { el, fill, toggle } from "../dom.js";
import { _ } from "../words.js";

/** @typedef {Record<string, number | string>} Settings */
/**
 * @typedef {object} Option
 * @property {string} name
 * @property {string} label
 * @property {boolean} is_for_looks
 * @property {string[]} [choices]
 * @property {string[]} [labels]
 * @property {number} [min]
 * @property {number} [max]
 * @property {number} [step]
 */
/** @typedef {{ options: Option[], presets: { name: string, options: Settings }[], settings: Settings }} Game */

/**
 * Its fields have the options' names, for a form.
 * @param {Game & { throws: number | null }} game
 * @param {(settings: Settings) => void} onChange
 */
export function houseRules({ options, presets, settings: last, throws }, onChange) {
  const settings = { ...last };
  const rules = options.filter((option) => !option.is_for_looks);
  const [ways, fields] = [el("div.presets"), el("div.options")];
  const showWays = () => fill(ways, presets.length > 1 && presets.map(way));
  const showFields = () =>
    fill(
      fields,
      rules.map((option) => field(option, settings[option.name], set)),
    );
  /** @param {Settings} changes */
  const set = (changes) => {
    Object.assign(settings, changes);
    showWays();
    onChange(settings);
  };
  /** @param {Game["presets"][0]} preset */
  const way = ({ name, options: its }) => {
    const isChosen = rules.every((option) => its[option.name] === settings[option.name]);
    return toggle(name, isChosen, () => {
      set(Object.fromEntries(rules.map((option) => [option.name, its[option.name]])));
      showFields();
    });
  };
  showWays();
  showFields();
  if (!options.length || throws === null) return fields;
  const folded = el(
    "details.house-rules",
    { open: presets.length < 2 },
    el("summary.button", _("House rules")),
    fields,
  );
  folded.addEventListener("invalid", () => folded.setAttribute("open", ""), true); // Or nothing says why it will not start.
  const looks = options
    .filter((option) => option.is_for_looks)
    .map((option) => field(option, settings[option.name], set));
  return [looks.length > 0 && el("div.options", looks), ways, folded];
}

/**
 * @param {Option} option
 * @param {number | string} value
 * @param {(changes: Settings) => void} set
 */
function field({ name, label, labels = [], choices, min, max, step }, value, set) {
  if (!choices) {
    const onchange = (/** @type {number} */ to) => number.querySelector("input:valid") && set({ [name]: to });
    const number = /** @type {HTMLElement} */ (stepper({ label, name, value, min, max, by: step, onchange }));
    return el("div.labelled", label, number);
  }
  const onchange = (/** @type {{ target: HTMLSelectElement }} */ { target }) => set({ [name]: target.value });
  const items = choices.map((each, place) => el("option", { value: each, selected: each === value }, labels[place]));
  return el("div.labelled", label, el("select", { name, "aria-label": label, onchange }, items));
}
