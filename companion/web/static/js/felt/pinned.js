// On a phone the turn and the dice stay in view while the rest scrolls. What is below them must know their heights.

const [game, turn, hand] = ["game", "turn", "hand"].map(
  (id) => /** @type {HTMLElement} */ (document.getElementById(id)),
);

function measure() {
  if (getComputedStyle(hand).position === "relative") return;
  game.style.setProperty("--turn-height", `${turn.offsetHeight}px`);
  game.style.setProperty("--hand-height", `${hand.offsetHeight}px`);
}

export function keepMeasuring() {
  const observer = new ResizeObserver(measure);
  for (const part of [turn, hand]) observer.observe(part);
}
