// The banner that is read from across the room: whose turn it is and what they must do, or who won.
import { byId, el, fill, icon, range } from "./dom.js";
import { die } from "./pieces.js";
import { _ } from "./words.js";

const banner = byId("turn");
const clock = el("span.clock", { role: "timer" });
const ruler = document.createElement("canvas").getContext("2d");
ruler.font = `bold 100px ${getComputedStyle(banner).fontFamily}`;
let ticking;

// A name has no spaces to break at, and "Mamma" is twice as wide as "Lilli".
const widthInEms = (text) => ruler.measureText(text).width / 100;

export function showTurn({ outcome, prompt, seats, turn, winners, dice, note }) {
  const heading = outcome?.verdict ?? turn;
  const line = outcome?.reason ?? prompt.question;
  const hero = seats.find((seat) => seat.name === (turn ?? (winners.length === 1 && winners[0])));
  banner.dataset.colour = hero?.colour ?? "none";
  fill(
    banner,
    el(
      "div",
      el("h2", { "--ems": widthInEms(heading) }, el("bdi", heading)),
      el("p", { "--letters": line.length }, line),
    ),
    el(
      "div.aside",
      winners.length === 1 && icon("crown"),
      el("span.to-throw", { class: dice > 3 && "many", "--across": dice === 4 ? 2 : Math.min(3, dice), "aria-hidden": "true" }, range(dice).map(() => die("?"))),
      !outcome && el("span.note", note ?? hero.note),
      clock,
    ),
  );
}

export function showClock({ seconds_left: left, paused }) {
  const deadline = performance.now() + 1000 * left;
  const tick = () => {
    const seconds = Math.max(0, Math.ceil(paused ? left : (deadline - performance.now()) / 1000));
    const time = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    clock.textContent = [paused && _("Paused"), left !== null && time].filter(Boolean).join(" ");
  };
  clearInterval(ticking);
  if (left !== null && !paused) ticking = setInterval(tick, 250);
  tick();
}
