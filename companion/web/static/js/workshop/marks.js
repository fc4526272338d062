// The tray's corners and its stop spot. A ring is dragged, or chosen and then moved by buttons or arrow keys.
import { el, fill, iconButton, svg } from "../dom.js";
import { _ } from "../words.js";

const NUDGE = 0.01;
const ARROWS = { ArrowLeft: [-1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowRight: [1, 0] };
const STOP = 4;

let points = [[0.15, 0.15], [0.85, 0.15], [0.85, 0.85], [0.15, 0.85]];
let chosen = 0;
let movedByHand = false;

const outside = svg("path.outside");
const outline = svg("polygon");
const rings = [
  _("Top left corner"),
  _("Top right corner"),
  _("Bottom right corner"),
  _("Bottom left corner"),
  _("Stop spot"),
].map(ring);

export const marking = [
  svg("svg.drawing", { viewBox: "0 0 1 1", preserveAspectRatio: "none", "aria-hidden": "true" }, outside, outline),
  rings,
];

export const marks = () => ({ corners: points.slice(0, STOP), stop: points[STOP] ?? null });

/** From the saved profile or the mat, unless somebody has begun to do better. */
export function suggest({ corners, stop }) {
  if (movedByHand) return;
  points = stop ? [...corners, stop] : [...corners];
  draw();
}

export function toggleStop() {
  const [near, far] = [points[2], points[0]];
  if (points[STOP]) points.pop();
  else points.push(near.map((share, axis) => share + 0.15 * (far[axis] - share)));
  [chosen, movedByHand] = [points[STOP] ? STOP : 0, true];
  draw();
}

export function nudges() {
  const nudger = (icon, label, key, more) => iconButton(icon, label, () => nudge(ARROWS[key]), more);
  return el(
    "div.nudges",
    nudger("back", _("Move the ring left"), "ArrowLeft"),
    nudger("up", _("Move the ring up"), "ArrowUp"),
    nudger("down", _("Move the ring down"), "ArrowDown"),
    nudger("back", _("Move the ring right"), "ArrowRight", { class: "right" }),
  );
}

function ring(label, index) {
  let grip;
  const choose = () => ((chosen = index), draw());
  const onpointerdown = (event) => {
    element.setPointerCapture(event.pointerId);
    grip = placeOf(event).map((share, axis) => share - points[index][axis]);
    choose();
  };
  const onpointermove = (event) =>
    element.hasPointerCapture(event.pointerId) && move(index, placeOf(event).map((share, axis) => share - grip[axis]));
  const onkeydown = (event) => ARROWS[event.key] && (event.preventDefault(), nudge(ARROWS[event.key]));
  const placeOf = ({ clientX, clientY }) => {
    const { left, top, width, height } = element.parentElement.getBoundingClientRect();
    return [(clientX - left) / width, (clientY - top) / height];
  };
  const element = el("button.ring", { "aria-label": label, onfocus: choose, onpointerdown, onpointermove, onkeydown });
  if (index === STOP) fill(element, _("Stop")).classList.add("stop");
  return element;
}

const nudge = (way) => move(chosen, points[chosen].map((share, axis) => share + NUDGE * way[axis]));

function move(index, point) {
  points[index] = point.map((share) => Math.min(1, Math.max(0, share)));
  movedByHand = true;
  draw();
}

function draw() {
  const corners = marks().corners.join(" ");
  outline.setAttribute("points", corners);
  outside.setAttribute("d", `M0 0H1V1H0Z M${corners}Z`);
  rings.forEach((element, index) => {
    element.hidden = !points[index];
    element.setAttribute("aria-pressed", index === chosen);
    ["--x", "--y"].forEach((name, axis) => element.style.setProperty(name, points[index]?.[axis]));
  });
}

draw();
