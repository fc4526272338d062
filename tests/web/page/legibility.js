// What cannot be read on the page as it stands: rows with no label, broken words and cut choices.
(() => {
  const LONGEST_WORD = 12; // A longer one may have to be broken.
  const front = [...document.querySelectorAll("dialog[open]")].pop() ?? document.body;
  const all = (selector) => [...front.querySelectorAll(selector)].filter((thing) => thing.checkVisibility());
  const isInSight = (thing) => Math.min(thing.offsetWidth, thing.offsetHeight) > 8;
  const faults = [];

  for (const label of all(".sheet tbody th")) {
    const hasWords = [...label.childNodes].some((node) => node instanceof Text);
    const parts = [...label.querySelectorAll(".die, .unbroken")].filter(isInSight);
    if (!hasWords && !parts.length) faults.push(`the row “${label.textContent}” has no label`);
    for (const part of parts) {
      if (Number.parseFloat(getComputedStyle(part).fontSize) < 8.5) faults.push(`“${part.textContent}” is tiny`);
    }
  }
  for (const holder of all(".sheet th, .fitted, #turn h2, .victory h2")) {
    const texts = document.createTreeWalker(holder, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
      if (!isInSight(texts.currentNode.parentElement)) continue;
      for (const { 0: word, index } of texts.currentNode.data.matchAll(/\p{L}+/gu)) {
        const range = new Range();
        range.setStart(texts.currentNode, index);
        range.setEnd(texts.currentNode, index + word.length);
        const lines = new Set([...range.getClientRects()].filter(({ width }) => width).map(({ top }) => top));
        if (lines.size > 1 && word.length <= LONGEST_WORD) faults.push(`“${word}” is broken`);
      }
    }
  }
  const ruler = document.createElement("canvas").getContext("2d");
  for (const select of all(".filters select")) {
    ruler.font = getComputedStyle(select).font;
    const { text } = select.selectedOptions[0];
    if (ruler.measureText(text).width > select.clientWidth - 32) faults.push(`the filter “${text}” is cut`);
  }
  return faults;
})();
