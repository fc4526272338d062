// Safari has no dvh before 15.4. This measures the variable of older.css.

function measure() {
  const zoom = window.visualViewport?.scale ?? 1; // On iOS, pinching changes innerHeight.
  document.documentElement.style.setProperty("--dvh", `${(innerHeight * zoom) / 100}px`);
}

addEventListener("resize", measure);
measure();

export {};
