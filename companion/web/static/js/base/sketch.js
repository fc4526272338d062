// A sketch says what an element should be like. Drawing it changes only what differs from the last one,
// since a slow tablet takes far longer to style, lay out and paint a new element than to keep an old one.

export const HTML = "http://www.w3.org/1999/xhtml";
export const SVG = "http://www.w3.org/2000/svg";

/** @typedef {Sketch | Node | string} Child */

/** @type {WeakMap<Node, Sketch>} */
const drawnFrom = new WeakMap();

export class Sketch {
  /** @param {string} name @param {Record<string, any>} properties @param {Child[]} children */
  constructor(name, properties, children) {
    this.name = name;
    this.properties = properties;
    this.children = children;
    this.key = properties.key;
    /** Until another sketch takes it over. @type {Element | null} */
    this.element = null;
  }
}

/**
 * tag("button.primary", { onclick }, "Play"). Properties that begin with "--" are CSS variables.
 * An element is reused for a sketch of the same name and `key`. A child that is an element is put in as it is.
 * @param {string} name
 * @param {any[]} rest
 */
export function tag(name, ...rest) {
  const properties = rest[0]?.constructor === Object ? rest.shift() : {};
  return new Sketch(name, properties, flattened(rest));
}

/**
 * For what depends on one value alone. A remembered sketch is not even compared with itself.
 * @template Value, Result
 * @param {(value: Value) => Result} work
 */
export function remembered(work) {
  /** @type {Map<Value, Result>} */
  const results = new Map();
  return (/** @type {Value} */ value) => {
    const result = results.get(value) ?? work(value);
    results.set(value, result);
    return result;
  };
}

/** Makes these the parent's children. @template {Element} T @param {T} parent @param {unknown[]} children */
export function update(parent, ...children) {
  drawChildren(parent, flattened(children));
  return parent;
}

/** An element that belongs to the caller: no sketch takes it over. @param {Sketch} sketch @param {string} namespace */
export function built(sketch, namespace) {
  sketch.key = Symbol();
  return create(sketch, namespace);
}

/** Anything but a sketch or a node becomes text, never markup. @param {unknown[]} things @param {Child[]} children */
function flattened(things, children = []) {
  for (const thing of things) {
    if (Array.isArray(thing)) flattened(thing, children);
    else if (thing instanceof Sketch || (thing && thing instanceof Node)) children.push(thing);
    else if (thing || thing === 0) children.push(String(thing));
  }
  return children;
}

/** @param {Element} parent @param {Child[]} children */
function drawChildren(parent, children) {
  let next = parent.firstChild;
  for (const child of children) {
    let node = next;
    while (node && !fits(node, child)) node = node.nextSibling;
    if (node) {
      if (node !== next) remove(next, node);
      next = node.nextSibling;
      if (child instanceof Sketch) draw(/** @type {Element} */ (node), child);
      else if (child !== node && node.nodeValue !== child) node.nodeValue = String(child);
    } else parent.insertBefore(nodeFor(child, parent), next);
  }
  if (next) remove(next, null);
}

/** @param {ChildNode | null} first @param {Node | null} kept The first of those after it that stay. */
function remove(first, kept) {
  for (let next = first; next && next !== kept; ) {
    const gone = next;
    next = gone.nextSibling;
    gone.remove();
  }
}

/** @param {Node} node @param {Child} child */
function fits(node, child) {
  if (typeof child === "string") return node instanceof Text;
  if (!(child instanceof Sketch)) return node === child;
  const last = drawnFrom.get(node);
  return last?.name === child.name && last.key === child.key;
}

/** @param {Child} child @param {Element} parent */
function nodeFor(child, parent) {
  if (child instanceof Sketch) return create(child, parent.namespaceURI);
  return typeof child === "string" ? new Text(child) : child;
}

/** @param {Sketch} sketch @param {string | null} namespace */
function create(sketch, namespace) {
  const { kind, classes } = partsOf(sketch.name);
  const element = document.createElementNS(kind === "svg" ? SVG : namespace, kind);
  if (classes && !sketch.properties.class) element.setAttribute("class", classes);
  draw(element, sketch);
  return element;
}

const partsOf = remembered((/** @type {string} */ name) => {
  const [kind, ...classes] = name.split(".");
  return { kind, classes: classes.join(" ") };
});

/** @param {Sketch} sketch */
const classesOf = ({ name, properties }) => `${properties.class || ""} ${partsOf(name).classes}`.trim();

/** @param {Element} element @param {Sketch} sketch */
function draw(element, sketch) {
  const last = drawnFrom.get(element);
  if (last === sketch) return;
  const before = last?.properties;
  const after = sketch.properties;
  for (const name in before) if (!(name in after)) setProperty(element, name, sketch);
  for (const name in after) if (differs(before?.[name], after[name])) setProperty(element, name, sketch);
  if (last) last.element = null;
  sketch.element = element;
  drawnFrom.set(element, sketch);
  drawChildren(element, sketch.children);
}

/** One listener serves for another, since `relay` looks it up. @param {unknown} before @param {unknown} after */
const differs = (before, after) => (before ?? false) !== (after ?? false) && (typeof before !== "function" || !after);

/** @param {Element} element @param {string} name @param {Sketch} sketch */
function setProperty(element, name, sketch) {
  if (name === "key") return;
  const value = name === "class" ? classesOf(sketch) || null : sketch.properties[name];
  const isAbsent = value === false || value === null || value === undefined;
  if (name.startsWith("on")) element.addEventListener(name.slice(2), relay);
  else if (name.startsWith("--")) /** @type {HTMLElement} */ (element).style.setProperty(name, isAbsent ? "" : value);
  else if (isAbsent) element.removeAttribute(name);
  else element.setAttribute(name, value === true ? "" : value);
}

/** To the listener of the latest sketch. @param {Event} event */
function relay(event) {
  const listener = drawnFrom.get(/** @type {Node} */ (event.currentTarget))?.properties[`on${event.type}`];
  if (listener) listener(event);
}
