// “How will the dice be read?”: asked above the library until it is answered, and from then on in the menu.

import { theCamera, theTable } from "../base/shapes.js";
import { on } from "../connection.js";
import { openDialog } from "../dialog.js";
import { button, el, fill, primary } from "../dom.js";
import { TROUBLES } from "../phone/troubles.js";
import { stopWatching, watches, watchFromHere } from "../phone/watching.js";
import { ask } from "../requests.js";
import { _ } from "../words.js";
import { drawing, guideWithCode, guideWithLink, whereToPutIt } from "./guide.js";
import { say } from "./sight.js";
import { trialByCamera, trialByTyping } from "./trial.js";

/** @type {Record<string, string[]>} */
const KINDS = {
  pi: [_("The Pi’s camera"), _("It looks down on the tray.")],
  webcam: [_("A webcam"), _("Point it down at the table.")],
  phone: [_("Use a phone as the camera"), _("On a stand, or on a stack of books.")],
  other: [_("Camera"), _("The one that was given at the start.")],
  typing: [_("Typing"), _("Tap what the dice show.")],
  simulated: [_("Simulated table"), _("Try it with no dice at all.")],
};

const waitsForAPhone = () => theCamera().is_a_phone && Boolean(theCamera().fault);

const guideForThisPhone = () =>
  el("div.placing", el("p", TROUBLES.starting[1]), primary(_("Try again"), watchFromHere), whereToPutIt());

/** Goes from the question to the camera that is chosen, and follows what other screens choose. */
class Chooser {
  /**
   * @param {HTMLElement} element
   * @param {() => void} onDone
   * @param {boolean} isAsking
   */
  constructor(element, onDone, isAsking) {
    this.element = element;
    this.onDone = onDone;
    this.isAsking = isAsking;
    this.status = el("p.verdict", { role: "status" });
    this.step = "";
  }

  show() {
    const { source, must_ask: mustAsk, fault } = theCamera();
    const step = this.isAsking || mustAsk ? "question" : waitsForAPhone() ? "guide" : `trial of ${source}`;
    say(this.status, fault ?? "");
    if (step === this.step) return;
    this.step = step;
    if (step === "question") this.showQuestion();
    else if (step === "guide" && watches) this.showWithAWayBack(this.status, guideForThisPhone());
    else if (step === "guide")
      this.showWithAWayBack(el("h2", KINDS.phone[0]), this.status, this.ownButton(), guideWithCode());
    else if (theTable().prompt)
      this.onDone(); // A trial throw would count.
    else this.showWithAWayBack(source === "none" ? trialByTyping() : trialByCamera());
  }

  async showQuestion() {
    const answer = await ask("/page/camera/choices");
    if (!answer) this.step = ""; // So it is tried again.
    if (this.step !== "question") return;
    const cards = answer.choices.map((/** @type {{ kind: string, source: string }} */ choice) => this.card(choice));
    const canWatch = answer.choices.some((/** @type {{ kind: string }} */ { kind }) => kind === "phone");
    const own = canWatch && (watches || navigator.maxTouchPoints > 0) && this.ownCard();
    fill(this.element, el("h2", _("How will the dice be read?")), el("div.kinds", own, cards));
  }

  async chooseThisDevice() {
    if (!isSecureContext) return this.showWithAWayBack(await guideWithLink("/play"));
    this.isAsking = false;
    await watchFromHere();
    this.show();
  }

  /** A phone cannot scan its own screen. */
  ownButton() {
    return navigator.maxTouchPoints > 0 && button(_("Watch with this phone or tablet"), () => this.chooseThisDevice());
  }

  ownCard() {
    const choose = () => this.chooseThisDevice();
    const words = [el("strong", _("This phone or tablet")), el("small", _("It watches, and shows the game too."))];
    return button([drawing("stand"), words], choose, {
      "data-camera": "own",
      "aria-pressed": String(watches && theCamera().is_a_phone),
    });
  }

  /** @param {{ kind: string, source: string }} choice */
  card({ kind, source }) {
    const [name, hint] = KINDS[kind];
    const isAnotherPhone = watches && kind === "phone";
    const isInUse = source === theCamera().source && !theCamera().must_ask && !isAnotherPhone;
    const choose = async () => {
      if (!(await ask("/page/camera/source", { source }))) return;
      if (isAnotherPhone) return stopWatching();
      this.isAsking = false;
      if (isInUse) this.show(); // Or else the news of the change does.
    };
    return button([drawing(kind), el("strong", name), el("small", hint)], choose, {
      "data-camera": kind,
      "aria-pressed": String(isInUse),
    });
  }

  /** @param {...(Element | false)} parts */
  showWithAWayBack(...parts) {
    const askAgain = () => {
      this.step = "";
      this.isAsking = true;
      this.show();
    };
    fill(this.element, parts, button(_("Choose another way"), askAgain, { class: "bare another-way" }));
  }
}

/** @type {Chooser | null} */
let aboveTheLibrary = null;
/** @type {Chooser | null} */
let inADialog = null;

/** @param {boolean} isAsking */
export function openChooser(isAsking) {
  const element = el("div.chooser");
  const dialog = openDialog(_("Where the dice are read"), () => element);
  dialog.classList.add("wide");
  dialog.addEventListener("close", () => {
    inADialog = null;
  });
  inADialog = new Chooser(element, () => dialog.close(), isAsking);
  inADialog.show();
}

/** It stays until a game begins, so that the first dice can be seen. */
export function showFirstMinute() {
  const section = /** @type {HTMLElement} */ (document.getElementById("first-minute"));
  const leave = () => {
    aboveTheLibrary = null;
    fill(section).hidden = true;
  };
  if (document.body.dataset.screen !== "library" || inADialog) return aboveTheLibrary && leave();
  if (!aboveTheLibrary && (theCamera().must_ask || waitsForAPhone())) {
    aboveTheLibrary = new Chooser(section, leave, false);
    section.hidden = false;
  }
  aboveTheLibrary?.show();
}

on("live", () => {
  inADialog?.show();
  showFirstMinute();
});
