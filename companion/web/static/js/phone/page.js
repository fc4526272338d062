// The page of a phone that is the camera: what it sees, and in plain words how that goes.
import { guideWithLink } from "../cameras/guide.js";
import { faces, keepLooking, mark, say } from "../cameras/sight.js";
import { button, byId, el, fill, primary, svg } from "../dom.js";
import { _ } from "../words.js";
import { PhoneCamera } from "./camera.js";
import { backLenses, chooseTheNextLens } from "./lenses.js";
import { CAN_BE_TRIED_AGAIN, TROUBLES } from "./troubles.js";

/** @typedef {import("../cameras/sight.js").Sight} Sight */

const REMARK_MS = 8000;

/** @type {Record<string, string>} */
const REMARKS = {
  hidden: _("No dice were seen while this page was away. Leave it open and unlocked."),
  turned: _("The phone was turned. Check that it still sees where the dice land."),
  weak: _("The Wi-Fi is weak, so the pictures are smaller."),
};

const video = el("video", { playsinline: true, "aria-label": _("What the camera sees") });
const marks = svg("svg.readings", { "aria-hidden": "true" });
const [heading, advice, remark] = [el("h1"), el("p"), el("p.remark")];
const { row, show: showFaces } = faces();
const action = el("div.ways-on");
const view = el("div.view", video, marks);

/** @type {Sight | null} */
let sight = null;
let state = "";
let remarkTimer = 0;

/** @param {string} text */
function remarkOn(text) {
  say(remark, text);
  clearTimeout(remarkTimer);
  remarkTimer = setTimeout(() => say(remark, ""), REMARK_MS);
}

/**
 * @param {string} next
 * @param {string} [cause]
 */
function showState(next, cause) {
  if (next === state) return;
  const remarked = state === "hidden" ? state : next;
  if (REMARKS[remarked]) remarkOn(REMARKS[remarked]);
  if (next === "turned") return;
  state = next;
  fill(
    action,
    next === "displaced" && primary(_("Use this phone as the camera"), () => camera.takeOver()),
    CAN_BE_TRIED_AGAIN.includes(next) && primary(_("Try again"), () => camera.start()),
    sessionStorage.watches && el("a.button", { href: "/phone/play" }, _("Back to the game")),
  );
  if (!TROUBLES[next]) {
    showWaysOn();
    return showSight(sight);
  }
  showWords(TROUBLES[next][0], cause ?? TROUBLES[next][1], next === "starting" ? "aiming" : "trouble");
  showFaces([]);
  fill(marks);
}

/** @param {Sight} seen */
function heedSight(seen) {
  const isChosenAnew = seen.is_a_phone && sight?.is_a_phone === false;
  showSight(seen);
  if (isChosenAnew && state === "displaced") camera.start();
}

/** @param {Sight | null} seen */
function showSight(seen) {
  sight = seen;
  if (TROUBLES[state]) return;
  const { dice = [], size = null, advice: hints = [], is_playing: isPlaying } = seen ?? {};
  const leaveIt = isPlaying
    ? _("A game is on, so throws count.")
    : _("Leave the phone here, and play on it or on another screen.");
  const aim = hints.join(" ") || _("About 25 cm from the dice. The camera may look straight down, or at a slant.");
  if (seen?.paused) showWords(_("Paused"), _("No throws count until the game goes on."), "aiming");
  else if (seen?.secret) showWords(_("Not looking: the dice are secret"), "", "secret");
  else if (seen?.is_ready) showWords(_("Ready"), hints[0] ?? leaveIt, "ready");
  else if (dice.length || hints.length) showWords(_("Nearly there"), aim, "aiming");
  else showWords(isPlaying ? _("Waiting for a throw") : _("Put some dice in view"), aim, "aiming");
  showFaces(dice);
  if (size) marks.setAttribute("viewBox", `0 0 ${size.join(" ")}`);
  fill(marks, size && dice.map(mark));
}

/**
 * @param {string} title
 * @param {string | undefined} text
 * @param {"aiming" | "ready" | "secret" | "trouble"} look
 */
function showWords(title, text, look) {
  say(heading, title);
  say(advice, text ?? "");
  document.body.dataset.look = look;
}

async function showWaysOn() {
  const anotherLens = async () => {
    await chooseTheNextLens();
    camera.start();
  };
  const hasLenses = (await backLenses()).length > 1;
  const play = el("a.button.primary", { href: "/phone/play" }, _("Play on this phone"));
  if (!TROUBLES[state]) fill(action, play, hasLenses && button(_("Another lens"), anotherLens));
}

const camera = new PhoneCamera(video, showState);

async function begin() {
  if (!isSecureContext)
    return fill(byId("phone"), el("div.chooser", el("h1", _("Use a phone as the camera")), await guideWithLink()));
  fill(byId("phone"), view, el("div.report", el("div", { role: "status" }, heading, advice, remark), row, action));
  video.muted = true; // Or it would not play until a tap.
  keepLooking(view, heedSight);
  camera.start();
}

begin();
