// Teach my dice: the empty tray, and then a picture of each face.
import { confirmed, openDialog, toast } from "../dialog.js";
import { button, byId, el, primary, toggle } from "../dom.js";
import { die, FACES } from "../pieces.js";
import { ask } from "../requests.js";
import { _, ngettext } from "../words.js";
import { redraw, simulate, watch } from "./viewer.js";

const PIPS = FACES.map(String);
const LETTERS = ["L", "C", "R", "1"]; // A letter die's dot is its 1.

let state;
let marks = PIPS;
let mark = marks[0];
const shown = new Set(); // In this visit.

const faceOf = (which) => (marks === LETTERS && which === "1" ? "." : which);
const big = (label, action, enabled) => primary(label, action, { class: "primary big", disabled: !enabled });
const choose = (which) => ((mark = which), show());
const isDone = (which) => shown.has(which) && !state.lacking.includes(which);

function faces() {
  const face = (which) => {
    const { length } = state.album[which];
    const enough = length && !state.lacking.includes(which);
    const label = ngettext("{face}: {n} picture", "{face}: {n} pictures", length, { face: which });
    const count = length > 0 && el("span.count", { class: enough ? "enough" : null }, length);
    return toggle([die(faceOf(which)), count], which === mark, () => choose(which), { class: "face", "aria-label": label });
  };
  const switchKind = () => choose((marks = marks === PIPS ? LETTERS : PIPS)[0]);
  return [marks.map(face), button(marks === PIPS ? _("Letter dice") : _("Ordinary dice"), switchKind, { class: "bare" })];
}

function emptying() {
  return [
    el("h2", _("Empty the tray")),
    el("p", _("Then show the camera each face of your dice. It takes about two minutes.")),
    simulate(_("Take the dice out"), { empty: true }),
    big(_("It is empty"), () => ask("/teaching/empty", {}), !state.trouble),
  ];
}

function showing() {
  return [
    el("h2", die(faceOf(mark)), isDone(mark) ? _("Show it once more?") : _("Turn this face up")),
    el("p", _("On all your dice, a little apart. Then take your hands away.")),
    marks === PIPS && "16".includes(mark) && el("small", _("If a logo stands in its place, turn the logo up.")),
    marks === PIPS && simulate(_("Lay the dice"), { face: Number(mark) }),
    marks.every(isDone) ? button(_("Take the picture"), takePicture) : big(_("Take the picture"), takePicture, !state.trouble),
    button(_("Start again"), () => ask("/workshop/leave", {}), { class: "bare" }),
  ];
}

async function takePicture() {
  let answer = await ask("/teaching/show", { mark });
  if (answer?.looks_like && (await isMeant(answer.looks_like))) answer = await ask("/teaching/show", { mark, confirmed: true });
  if (!answer?.kept) return;
  shown.add(mark);
  state = answer;
  toast(ngettext("Got {n} die.", "Got {n} dice.", answer.kept));
  choose((isDone(mark) && marks.find((which) => !isDone(which))) || mark);
}

function isMeant(other) {
  const text = _("These dice seem to show {other}. Do they really show {face}?", { other, face: mark });
  return confirmed(_("Is this the right face?"), text, _("Yes, keep them"));
}

function learning() {
  const lacking = marks.filter((which) => state.lacking.includes(which));
  const begun = lacking.filter((which) => state.album[which].length);
  return [
    lacking.length > 0 && el("p", _("You need only show the faces that the reader does not know.")),
    el("p", { role: "status" }, lacking.length ? _("Each picture is learnt at once. Three of a face are enough.") : _("The reader knows your dice.")),
    begun.length > 0 && el("p.crops", el("span", _("Too few pictures of:")), el("span.dice", begun.map((which) => die(faceOf(which))))),
    el("a.button", { href: "/" }, _("Back to the game")),
  ];
}

function album() {
  const rows = Object.entries(state.album).filter(([, names]) => names.length);
  const crop = (which) => (name) =>
    button(photo(name), () => inspect(which, name), { "aria-label": _("A picture of {face}", { face: which }) });
  return [
    el("h2", _("Your dice")),
    el("p", _("Dice that you correct during a game are added here. Only dice are kept, never the room.")),
    rows.map(([which, names]) => el("div.crops", die(which), names.map(crop(which)))),
    rows.length > 0 && el("small", _("Tap a picture that shows the wrong face to remove it.")),
    rows.length > 0 && button(_("Remove all the pictures"), removeAll, { class: "bare" }),
  ];
}

const photo = (name, more) => el("img", { src: `/teaching/dice/${name}`, alt: "", loading: "lazy", ...more });

function inspect(which, name) {
  const remove = (close) => async () => (await ask("/teaching/remove", { names: [name] })) && close();
  openDialog(_("A picture of {face}", { face: which }), (close) => [
    photo(name, { class: "close-up" }),
    el("div.row", button(_("Keep it"), close), primary(_("Remove it"), remove(close))),
  ]);
}

async function removeAll() {
  const text = _("The reader forgets what it has learnt from them.");
  if (!(await confirmed(_("Remove all the pictures?"), text, _("Remove them")))) return;
  await ask("/teaching/remove", { names: Object.values(state.album).flat() });
}

function show() {
  const { trouble, has_empty_tray: hasEmptyTray, lacking } = state;
  redraw(byId("faces"), [marks, mark, state.album], faces);
  redraw(byId("task"), [hasEmptyTray, marks, mark, marks.map(isDone), !trouble], hasEmptyTray ? showing : emptying);
  redraw(byId("learning"), [lacking, marks, state.album], learning);
  redraw(byId("album"), state.album, album);
}

watch("/teaching", (news) => {
  state = news;
  show();
});
