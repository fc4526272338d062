// A new throw lands, and a die that sends a chip turns into its arrow.
// The elements may be those of the last throw, which a stylesheet's animation would leave lying.
import { prefersStillness } from "./dom.js";

const TURNING_MS = 700;

/** @param {Element} hand */
export function land(hand) {
  if (prefersStillness()) return;
  const inTheAir = { transform: "translateY(-14%) rotate(-24deg) scale(1.2)", offset: 0, easing: "ease-out" };
  for (const die of hand.querySelectorAll(".at-work, .hold:not(.kept-before)")) die.animate([inTheAir], 300);
  for (const part of hand.querySelectorAll(".sends > *")) {
    const across = part.matches(".to-left > *") ? -125 : 125;
    const atFirst = part.matches(".die")
      ? { transform: `translate(${across}%, 110%) scale(3)`, easing: "ease-in-out" }
      : { opacity: 0, easing: "ease" };
    part.animate(
      [0, 0.55].map((offset) => ({ ...atFirst, offset })),
      TURNING_MS,
    );
  }
}
