// Safari has no container units before 16, and no dvh before 15.4. This measures the variables of older.css.

const CONTAINERS = "#stage, #stage .centre, #turn > :first-child"; // As in older.css.

function measure() {
  document.documentElement.style.setProperty("--dvh", `${innerHeight * (visualViewport?.scale ?? 1) * 0.01}px`);
  // Outermost first, since its size decides the next one's.
  for (const container of document.querySelectorAll(CONTAINERS)) {
    const { style, clientWidth: width, clientHeight: height } = /** @type {HTMLElement} */ (container);
    style.setProperty("--cqw", `${width / 100}px`);
    style.setProperty("--cqh", `${height / 100}px`);
    style.setProperty("--cqmin", `${Math.min(width, height) / 100}px`);
  }
}

for (const section of document.querySelectorAll("#stage, #turn")) {
  new MutationObserver(measure).observe(section, { childList: true, subtree: true });
  new ResizeObserver(measure).observe(section);
}
addEventListener("resize", measure);
measure();
