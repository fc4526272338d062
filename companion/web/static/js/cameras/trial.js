// “Throw some dice”, and their faces on the screen.

import { isKeeper } from "../base/keeper.js";
import { theCamera } from "../base/shapes.js";
import { button, el, primary } from "../dom.js";
import { die, FACES } from "../pieces.js";
import { ask } from "../requests.js";
import { _ } from "../words.js";
import { drawnTable } from "./drawn.js";
import { fetchPicture } from "./preview.js";
import { faces, keepLooking, say } from "./sight.js";

const MOST_TYPED = 6;

const heading = () => el("h2", _("Throw some dice"));
const ready = () => _("Ready. Choose a game.");

export function trialByCamera() {
  const picture = el("img", { alt: _("What the camera sees"), hidden: true });
  const status = el("p.verdict", { role: "status" });
  const { row, show } = faces();
  const throwButton = theCamera().source === "sim" && primary(_("Throw"), () => ask("/page/camera/trial-throw", {}));
  const drawing = drawnTable();
  const preview = el("div.preview", isKeeper ? picture : drawing.felt);
  const trial = el("div.trial", preview, el("div", heading(), row, status, throwButton));
  keepLooking(trial, async ({ dice, size, advice, is_ready: isReady }) => {
    const { fault, remark } = theCamera();
    show(dice);
    status.classList.toggle("ready", isReady);
    say(status, fault ?? remark ?? (isReady ? ready() : advice.join(" ")));
    if (isKeeper) picture.hidden = !(await fetchPicture(picture));
    else drawing.show(size ? dice : [], [0, 0, ...(size ?? [4, 3])]);
  });
  return trial;
}

export function trialByTyping() {
  const status = el("p.verdict", { role: "status" }, _("Tap what each die shows."));
  const { row, show } = faces();
  /** @type {{ face: number }[]} */
  const typed = [];
  /** @param {number} face */
  const type = (face) => {
    typed.push({ face });
    show(typed.slice(-MOST_TYPED));
    status.classList.add("ready");
    say(status, ready());
  };
  const keys = FACES.map((face) => button(die(face), () => type(face), { class: "die-button" }));
  return el("div.trial", el("div.six-keys", keys), el("div", heading(), row, status));
}
