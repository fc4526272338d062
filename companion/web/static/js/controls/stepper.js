import { button, el } from "../dom.js";
import { _ } from "../words.js";

/** A whole number that is tapped up and down, or typed. Its input has the `name`, for a form. */
export function stepper({ label, name, value, min, max, by = 1, onchange }) {
  const input = el("input", { type: "number", inputmode: "numeric", required: true, "aria-label": label, name, value, min, max });
  const step = (by) => () => {
    input.value = Math.max(min, Math.min(max, Math.round(Number(input.value)) + by));
    onchange?.(Number(input.value));
  };
  input.addEventListener("input", () => onchange?.(Number(input.value)));
  return el(
    "div.stepper",
    button("−", step(-by), { "aria-label": _("Less") }),
    input,
    button("+", step(by), { "aria-label": _("More") }),
  );
}
