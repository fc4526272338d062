// What the page says while the coach works something out.
import { el } from "../dom.js";
import { _ } from "../words.js";

export const THINKING = _("The coach is thinking…");
export const thinkingSign = el("small.thinking", { role: "status", hidden: true }, THINKING);
