// Builds elements. Children become text nodes, never markup, so a name cannot be anything but text.

export const byId = (id) => document.getElementById(id);
export const embedded = (id) => JSON.parse(byId(id).textContent);
export const range = (length) => Array.from({ length }, (_, index) => index);
export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** el("button.primary", { onclick }, "Play"). Properties that begin with "--" are CSS variables. */
export const el = (name, ...rest) => build((tag) => document.createElement(tag), name, rest);
export const svg = (name, ...rest) =>
  build((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag), name, rest);

export const icon = (name) =>
  svg(`svg.icon.${name}`, { "aria-hidden": "true" }, svg("use", { href: `/static/icons.svg#${name}` }));

export const iconButton = (name, label, onclick, more) =>
  el("button", { type: "button", "aria-label": label, onclick, ...more }, icon(name));

export const button = (label, onclick, more) => el("button", { type: "button", onclick, ...more }, label);
export const primary = (label, onclick, more) => button(label, onclick, { class: "primary", ...more });
export const toggle = (label, pressed, onclick, more) =>
  button(label, onclick, { "aria-pressed": String(pressed), ...more });

export function fill(parent, ...children) {
  parent.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return parent;
}

/** An element that draws itself again, with the focus kept, whenever `draw` calls the function it is given. */
export function redrawn(name, draw) {
  const parent = el(name);
  const focusable = () => [...parent.querySelectorAll("button, input")];
  const redraw = () => {
    const focused = focusable().indexOf(document.activeElement);
    fill(parent, draw(redraw));
    focusable()[focused]?.focus();
  };
  redraw();
  return parent;
}

function build(create, name, rest) {
  const [tag, ...classes] = name.split(".");
  const element = create(tag);
  const properties = rest[0]?.constructor === Object ? rest.shift() : {};
  for (const [key, value] of Object.entries(properties)) {
    if (value === false || value === null || value === undefined) continue;
    if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
    else if (key.startsWith("--")) element.style.setProperty(key, value);
    else element.setAttribute(key, value === true ? "" : value);
  }
  if (classes.length) element.classList.add(...classes);
  return fill(element, rest);
}
