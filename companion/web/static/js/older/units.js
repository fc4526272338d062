// Safari has no container units before 16, and no dvh before 15.4. This measures the variables of older.css.

const CONTAINERS = "#stage, #stage .centre, #turn > :first-child"; // As in older.css.

function measure() {
  const zoom = window.visualViewport?.scale ?? 1; // On iOS, pinching changes innerHeight.
  document.documentElement.style.setProperty("--dvh", `${(innerHeight * zoom) / 100}px`);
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

export {};
