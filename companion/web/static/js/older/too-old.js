// Tells a browser that cannot run the page. It is ES5 and no module, so that the oldest can run this.
// Both of these came with Safari 14, and elsewhere they came about when the rest of what the page needs did.
if (!("replaceChildren" in document.body && "any" in Promise)) {
  /** @type {HTMLElement} */ (document.getElementById("too-old")).hidden = false;
}
