// Calibration, in four steps. The server knows how far it has come; only aiming and marking look alike to it.
import { confirmed } from "../dialog.js";
import { button, byId, el, primary, range, svg, toggle } from "../dom.js";
import { die } from "../pieces.js";
import { ask } from "../requests.js";
import { _ } from "../words.js";
import { marking, marks, nudges, suggest, toggleStop } from "./marks.js";
import { given, overlay, redraw, simulate, watch } from "./viewer.js";

const THROWS = 3;
const STEPS = [
  { name: _("Aim"), task: aiming },
  { name: _("Corners"), task: cornering },
  { name: _("Empty tray"), task: emptying },
  { name: _("Throw"), task: throwing },
];

let state = { stage: "aiming", advice: [], dice: [], throws: [], trouble: true };
let hasAimed = false;

const next = (label, action) => primary(label, action, { class: "primary big", disabled: Boolean(state.trouble) });
const back = (action) => button(_("Back"), action, { class: "bare" });
const setAimed = (aimed) => ((hasAimed = aimed), show());

function aiming() {
  return [
    el("h2", _("Aim the camera")),
    given.hasMoved && el("p.news", _("The camera or the tray has moved since it was calibrated.")),
    el("p", _("Let it look down on the whole tray, as close as it can get.")),
    next(_("Next"), () => setAimed(true)),
    el("a.button", { href: "/calibration/mat" }, _("No tray? Print a mat")),
    given.saved && button(_("Forget the calibration"), forget, { class: "bare" }),
  ];
}

function cornering() {
  return [
    el("h2", state.mat ? _("There is the mat!") : _("Mark the corners")),
    el("p", _("Drag a ring to each corner of the tray’s floor, or tap a ring and use the arrows.")),
    nudges(),
    toggle(_("Stop spot"), Boolean(marks().stop), () => (toggleStop(), show())),
    el("small", _("A die that is placed on the stop spot says “stop”. Mark the spot in the tray with a plain sticker.")),
    next(_("Next"), () => ask("/calibration/mark", marks())),
    back(() => setAimed(false)),
  ];
}

function emptying() {
  const settling = state.stage === "settling";
  return [
    el("h2", _("Empty the tray")),
    el("p", settling ? _("Keep your hands away for a moment…") : _("Take out the dice, and light the room as you will when you play.")),
    settling ? el("progress", { "aria-label": _("Empty tray") }) : simulate(_("Take the dice out"), { empty: true }),
    !settling && next(_("It is empty"), () => ask("/calibration/empty", {})),
    back(() => ask("/calibration/aim", {})),
  ];
}

function throwing() {
  const throws = state.throws.slice(-THROWS);
  const row = (place) => el("li", (throws[place] ?? [null]).map((face) => die(face ?? (throws[place] && "?"))));
  return [
    el("h2", throws.length < THROWS ? _("Throw a few times") : _("All set!")),
    el("ol.throws", { "aria-live": "polite" }, range(THROWS).map(row)),
    el("small", state.holds_controls ? _("The camera’s focus and light settings are held.") : _("This camera sets its own focus and light.")),
    simulate(_("Throw"), {}),
    throws.length < THROWS ? button(_("Save without more throws"), save) : next(_("Save and play"), save),
    back(() => ask("/calibration/mark", marks())),
  ];
}

async function save() {
  if (await ask("/calibration/save", {})) location.assign("/");
}

async function forget() {
  const text = _("Dice will count anywhere in the picture, and there will be no stop spot.");
  if (!(await confirmed(_("Forget the calibration?"), text, _("Forget it")))) return;
  if (await ask("/calibration/forget", {})) location.assign("/");
}

function findings({ size, stop, dice }) {
  const circle = ({ x, y, radius }, more) => svg("circle", { cx: x, cy: y, r: radius, ...more });
  const reading = ({ face, x, y, radius }) => [
    circle({ x, y, radius: 1.7 * radius }),
    svg("text", { x: x + 1.5 * radius, y: y - radius, "font-size": 1.6 * radius }, face ?? "?"),
  ];
  return svg(
    "svg.drawing",
    { viewBox: `0 0 ${size.join(" ")}`, "aria-hidden": "true" },
    stop && circle(stop, { class: "stop" }),
    dice.map(reading),
  );
}

function show() {
  const { stage, trouble, advice, mat, throws, size, stop, dice } = state;
  const step = { aiming: hasAimed ? 1 : 0, marked: 2, settling: 2, throwing: 3 }[stage];
  const milestone = ({ name }, place) =>
    el("li", { class: place < step && "done", "aria-current": place === step && "step" }, die(place + 1), name);
  redraw(byId("steps"), step, () => STEPS.map(milestone));
  redraw(byId("task"), [step, stage, !trouble, !mat, !marks().stop, throws], STEPS[step].task);
  redraw(overlay, step < 2 ? step : [size, stop, dice], () => (step < 2 ? step === 1 && marking : findings(state)));
  redraw(byId("advice"), [!trouble, advice], () =>
    trouble ? [] : advice.length ? advice.map((text) => el("li", text)) : el("li.fine", _("The picture looks good.")),
  );
}

if (given.saved) suggest(given.saved);
show();
watch("/calibration", (news) => {
  state = { ...state, trouble: null, ...news };
  if (state.mat) suggest(state.mat);
  show();
});
