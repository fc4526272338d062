// The small camera view: the picture or a drawing of it, what was read, and what the watcher is doing.
import { openChooser } from "./cameras/chooser.js";
import { drawnTable } from "./cameras/drawn.js";
import { fetchPicture } from "./cameras/preview.js";
import { mark } from "./cameras/sight.js";
import { toast } from "./dialog.js";
import { button, byId, el, fill, hide, svg } from "./dom.js";
import { isKeeper } from "./base/keeper.js";
import { watches } from "./phone/watching.js";
import { update } from "./base/sketch.js";
import { speakUp } from "./voice/croupier.js";
import { _ } from "./words.js";

const PAUSE_MS = { ready: 300, otherwise: 50 };

const showsThePicture = isKeeper && !watches; // Fetching its own frames back would slow them.
const picture = el("img", { alt: _("What the camera sees") });
const readings = svg("svg.readings", { "aria-hidden": "true" });
const drawing = drawnTable();
const view = el("div.view", { hidden: true }, showsThePicture ? [picture, readings] : drawing.felt);
const status = el("p.status");
const remark = el("p.remark", { role: "status" });
const connecting = button(_("Connect the phone"), () => openChooser(false), { hidden: true });
fill(byId("camera"), view, el("div", status, remark, connecting));

let camera;

export function showCamera(live) {
  const [before, first] = [camera, !camera];
  camera = live.camera;
  byId("camera").dataset.state = camera.fault || camera.seen?.question ? "help" : camera.state;
  byId("camera").dataset.source = camera.source;
  update(status, statusOf(live));
  update(remark, remarkOf(camera));
  if (before && camera.remark && camera.remark !== before.remark && isBelowTheFold(remark)) toast(camera.remark);
  else if (before && troubleOf(camera) !== troubleOf(before)) speakUp(troubleOf(camera));
  connecting.hidden = !(camera.is_a_phone && camera.fault);
  if (!showsThePicture) return drawDice(live);
  markDice(camera.seen);
  if (first) keepFetching();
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
const isBelowTheFold = (element) => element.getBoundingClientRect().bottom > innerHeight;
const troubleOf = ({ seen, remark }) => seen?.question || remark;

function drawDice({ paused }) {
  hide(view, Boolean(camera.source === "none" || camera.fault || camera.secret || paused));
  drawing.show(camera.seen?.has_picture ? camera.seen.dice : [], camera.seen?.box ?? [0, 0, 4, 3]);
}

function markDice(seen) {
  if (seen) readings.setAttribute("viewBox", seen.box.join(" "));
  fill(readings, seen?.dice.map(mark));
}

async function keepFetching() {
  const wanted = !document.hidden && !byId("game").hidden && camera.source !== "none";
  view.hidden = !(wanted && (await fetchPicture(picture)));
  setTimeout(keepFetching, view.hidden || camera.state === "ready" ? PAUSE_MS.ready : PAUSE_MS.otherwise);
}
