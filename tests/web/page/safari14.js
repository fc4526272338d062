// The scripts' half of safari14.py.
for (const [owner, names] of [
  [AbortSignal, "abort any timeout"],
  [Array.prototype, "at findLast findLastIndex toReversed toSorted toSpliced with"],
  [HTMLDialogElement.prototype, "close open show showModal"],
  [HTMLElement.prototype, "inert"],
  [HTMLFormElement.prototype, "requestSubmit"],
  [Object, "groupBy hasOwn"],
  [String.prototype, "at"],
  [window, "BroadcastChannel HTMLDialogElement structuredClone"],
]) {
  for (const name of names.split(" ")) delete owner[name];
}

const { supports } = CSS;
CSS.supports = (...what) => !/container|dvh/.test(what) && supports(...what);

const styleOf = getComputedStyle;
const GAPS = { rowGap: "--row-gap", columnGap: "--column-gap" };
window.getComputedStyle = (element) =>
  new Proxy(styleOf(element), {
    get(style, name) {
      if (name in GAPS) return style.getPropertyValue(GAPS[name]);
      return typeof style[name] === "function" ? style[name].bind(style) : style[name];
    },
  });
