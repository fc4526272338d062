// The small camera view: the picture, what was read in it, and what the watcher is doing.
import { byId, el, fill, svg } from "./dom.js";
import { ask } from "./requests.js";
import { speakUp } from "./voice.js";
import { _ } from "./words.js";

const PAUSE_MS = { ready: 300, otherwise: 50 };

const picture = el("img", { alt: _("What the camera sees") });
const readings = svg("svg.readings", { "aria-hidden": "true" });
const view = el("div.view", { hidden: true }, picture, readings);
const status = el("p.status");
const remark = el("p.remark", { role: "status" });
const switcher = el("div.switcher");
fill(byId("camera"), view, el("div", status, remark, switcher));

let camera;

export function showCamera(live) {
  const [before, first] = [camera, !camera];
  camera = live.camera;
  byId("camera").dataset.state = camera.fault || camera.seen?.question ? "help" : camera.state;
  byId("camera").dataset.source = camera.source;
  byId("camera").classList.toggle("asking", camera.seen?.answer === "faces" || camera.seen?.answer === "odd_die");
  status.textContent = statusOf(live);
  if (remark.textContent !== remarkOf(camera)) remark.textContent = remarkOf(camera);
  if (before && troubleOf(camera) !== troubleOf(before)) speakUp(troubleOf(camera));
  if (camera.source !== before?.source) fill(switcher, sourceSwitch(camera));
  markDice(camera.seen);
  if (first) keepFetching();
}

export function sourceSwitch({ source, sources }) {
  const names = { sim: _("Simulated table"), webcam: _("Webcam"), camera: _("Camera"), none: _("Typing only") };
  const onchange = ({ target }) => ask("/page/camera/source", { source: target.value });
  return (
    sources.length > 1 &&
    el(
      "select",
      { "aria-label": _("Where the dice are read"), onchange },
      sources.map((value) => el("option", { value, selected: value === source }, names[value])),
    )
  );
}

function statusOf({ paused }) {
  if (camera.source === "none") return "";
  if (camera.fault) return camera.fault;
  if (camera.lent) return _("Busy with calibrating or teaching");
  if (paused) return _("Paused");
  if (camera.secret) return _("Not looking: the dice are secret");
  if (camera.seen?.question) return _("Needs help");
  return { ready: _("Ready"), hand: _("Hand in view"), rolling: _("Rolling"), reading: _("Reading") }[camera.state];
}

// The controls for keeping have no room for their question.
const remarkOf = ({ fault, remark, seen }) => (!fault && (seen?.answer === "keep" ? seen.question : remark)) || "";
const troubleOf = ({ seen, remark }) => seen?.question || remark;

function markDice(seen) {
  const mark = ({ face, x, y, size, doubtful, leaning }) =>
    svg(
      "g",
      { class: (doubtful || leaning) && "doubtful", transform: `translate(${x} ${y}) scale(${size / 20})` },
      svg("circle", { r: 17 }),
      svg("text", { x: 19, y: -10 }, leaning ? "?" : doubtful ? `${face}?` : face),
    );
  if (seen) readings.setAttribute("viewBox", seen.box.join(" "));
  fill(readings, seen?.dice.map(mark));
}

/** Asks for the next picture only when the last has come, so that weak Wi-Fi costs frames and not delay. */
async function keepFetching() {
  const wanted = !document.hidden && !byId("game").hidden && camera.source !== "none";
  view.hidden = !(wanted && (await fetchPicture().catch(() => false)));
  setTimeout(keepFetching, view.hidden || camera.state === "ready" ? PAUSE_MS.ready : PAUSE_MS.otherwise);
}

async function fetchPicture() {
  const response = await fetch("/page/camera/picture", { signal: AbortSignal.timeout(5000) });
  if (response.status !== 200) return false;
  const before = picture.src;
  picture.src = URL.createObjectURL(await response.blob());
  await picture.decode().finally(() => URL.revokeObjectURL(before));
  return true;
}
