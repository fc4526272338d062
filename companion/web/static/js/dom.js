// Builds elements. Children become text nodes, never markup, so a name cannot be anything but text.
import { built, HTML, remembered, SVG, tag, update } from "./base/sketch.js";

export const byId = (id) => document.getElementById(id);
export const embedded = (id) => JSON.parse(byId(id).textContent);
export const range = (length) => Array.from({ length }, (_, index) => index);
/** Setting `hidden` would have it styled anew even if nothing changed. */
export const hide = (element, isHidden) => element.toggleAttribute("hidden", isHidden);
export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** Takes what `tag` takes, and gives an element at once. @returns {any} */
export const el = (name, ...rest) => built(tag(name, ...rest), HTML);
/** @returns {any} */
export const svg = (name, ...rest) => built(tag(name, ...rest), SVG);

/** The path itself, since a <use> of it takes several times as long to draw. */
export const icon = remembered((name) => {
  const { attributes } = byId(`icon-${name}`).firstElementChild;
  const path = Object.fromEntries([...attributes].map((each) => [each.name, each.value]));
  return tag(`svg.icon.${name}`, { viewBox: "0 0 24 24", "aria-hidden": "true" }, tag("path", path));
});

export const iconButton = (name, label, onclick, more) =>
  el("button", { type: "button", "aria-label": label, onclick, ...more }, icon(name));

export const button = (label, onclick, more) => el("button", { type: "button", onclick, ...more }, label);
export const primary = (label, onclick, more) => button(label, onclick, { class: "primary", ...more });
export const toggle = (label, pressed, onclick, more) =>
  button(label, onclick, { "aria-pressed": String(pressed), ...more });

/** Unlike `update`, it reuses nothing. */
export function fill(parent, ...children) {
  parent.replaceChildren();
  return update(parent, children);
}

/** A sketch that draws itself again, with the focus kept, whenever `draw` calls the function it is given. */
export function redrawn(name, draw, properties = {}) {
  const redraw = () => {
    const parent = sketch.element;
    if (!parent) return;
    const focusable = () => [...parent.querySelectorAll("button, input, select")];
    const focused = focusable().indexOf(document.activeElement);
    update(parent, draw(redraw));
    focusable()[focused]?.focus();
  };
  const sketch = tag(name, properties, draw(redraw));
  return sketch;
}

/** The move itself must not wait for its trimmings. */
export const afterPainting = (work) => requestAnimationFrame(() => setTimeout(work));
