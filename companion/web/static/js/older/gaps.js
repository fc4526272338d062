// Before iOS 14.5 a flex box knows its gap but leaves none. This gives its items margins instead.

/** @param {Node} node */
function isAnItem(node) {
  if (!(node instanceof Element)) return node instanceof Text && node.data.trim() !== "";
  const { display, position } = getComputedStyle(node);
  return display !== "none" && position !== "absolute" && position !== "fixed";
}

/**
 * Each gap goes after an item, which leaves its other side free for an automatic margin.
 * @param {Element} box
 * @returns {[Node, string][]}
 */
function marginsIn(box) {
  const { display, flexDirection, flexWrap, rowGap, columnGap } = getComputedStyle(box);
  if (!display.endsWith("flex")) return [];
  const [down, across] = [rowGap, columnGap].map((gap) => Number.parseFloat(gap) || 0);
  const items = [...box.childNodes].filter(isAnItem);
  if (flexDirection.endsWith("reverse")) items.reverse();
  return items.map((item, place) => {
    const before = Number(items[place - 1] instanceof Text); // Bare text can have no margin of its own.
    const after = Number(place < items.length - 1);
    if (flexDirection.startsWith("column")) return [item, `${before * down}px 0 ${after * down}px`];
    const betweenLines = flexWrap === "nowrap" ? 0 : down / 2;
    return [item, `${betweenLines}px ${after * across}px ${betweenLines}px ${before * across}px`];
  });
}

/** @param {Element[]} boxes */
function space(boxes) {
  const margins = new Map(boxes.flatMap(marginsIn)); // All is read first, so that styles are worked out once.
  for (const item of boxes.flatMap((box) => /** @type {HTMLElement[]} */ ([...box.children]))) {
    const margin = margins.get(item);
    item.toggleAttribute("data-gaps", Boolean(margin));
    if (margin) item.style.setProperty("--gaps", margin);
  }
}

/** @param {Node} node @returns {Element[]} */
const allOf = (node) => (node instanceof Element ? [node, ...node.querySelectorAll("*")] : []);

/** @param {MutationRecord} change */
function changedBy({ target, addedNodes, attributeName, oldValue }) {
  const element = /** @type {Element} */ (target);
  if (!attributeName) return [element, ...[...addedNodes].flatMap(allOf)];
  return element.getAttribute(attributeName) === oldValue ? [] : allOf(element.parentElement ?? element);
}

const spaceAll = () => space(allOf(document.body));

new MutationObserver((changes) => space([...new Set(changes.flatMap(changedBy))])).observe(document.body, {
  subtree: true,
  childList: true,
  attributeFilter: ["class", "hidden", "data-screen"],
  attributeOldValue: true,
});
addEventListener("load", spaceAll); // The styles may come after the scripts.
addEventListener("resize", spaceAll);
spaceAll();

export {};
