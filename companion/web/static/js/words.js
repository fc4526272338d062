// gettext for the page. All three languages have one plural, used for every number but 1.
import { embedded } from "./dom.js";

const catalogue = embedded("words");
const DIRECTION_CONTROLS = /[\u202a-\u202e\u2066-\u2069]/g;
const LEFTWARD = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;
const filled = (text, params) => text.replace(/\{(\w+)\}/g, (_, name) => isolated(params[name]));

export const undirected = (text) => String(text).replace(DIRECTION_CONTROLS, "");
/** Somebody's own text, such that it cannot reorder what stands around it. */
export const isolated = (text) => (LEFTWARD.test(text) ? `\u2068${undirected(text)}\u2069` : undirected(text));

export const language = document.documentElement.lang;
const percentages = new Intl.NumberFormat(language, { style: "percent" });
export const percent = (share) => percentages.format(share);
export const numeral = (number) => String(number).replace("-", "−");
export const signed = (number) => (number > 0 ? `+${number}` : numeral(number));
export const _ = (text, params) => filled(catalogue[text]?.[0] ?? text, params);
export const ngettext = (one, many, n, params) =>
  filled((catalogue[one] ?? [one, many])[n === 1 ? 0 : 1], { n, ...params });
