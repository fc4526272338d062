// gettext for the page. All three languages have one plural, used for every number but 1.
import { embedded } from "./dom.js";

const catalogue = embedded("words");
const filled = (text, params) => text.replace(/\{(\w+)\}/g, (_, name) => params[name]);

export const language = document.documentElement.lang;
export const _ = (text, params) => filled(catalogue[text]?.[0] ?? text, params);
export const ngettext = (one, many, n, params) =>
  filled((catalogue[one] ?? [one, many])[n === 1 ? 0 : 1], { n, ...params });
