// Steps through a stored game, of which it holds a page of moves at a time.
import { callEntry, callList } from "../calls.js";
import { el, embedded, fill } from "../dom.js";
import { animate } from "../felt/drama.js";
import { showHand } from "../felt/hand.js";
import { showStage } from "../felt/stage.js";
import { ask } from "../requests.js";
import { _ } from "../words.js";

const STEP_MS = 1600;
const CALLS_SHOWN = 8;

const control = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (document.getElementById(id));
const slider = control("step");

let page = embedded("steps");
let isFetching = false;
let player = 0;

/** @param {number} step */
const holds = (step) => page.first <= Math.max(0, step - CALLS_SHOWN) && step <= page.first + page.log.length;

/** @param {number} step */
async function goTo(step) {
  slider.valueAsNumber = step;
  // One request at a time, however fast the slider is dragged.
  if (isFetching) return;
  while (!holds(Math.min(slider.valueAsNumber, page.moves))) {
    isFetching = true;
    const fetched = await ask(`/history/${page.number}/steps?near=${slider.value}`);
    isFetching = false;
    if (!fetched) return play(false);
    page = fetched;
  }
  slider.max = page.moves; // The game on the table may have changed since.
  show(slider.valueAsNumber);
}

/** @param {number} step */
function show(step) {
  const place = step - page.first;
  const state = page.states[place];
  const calls = page.log.slice(Math.max(0, place - CALLS_SHOWN), place);
  const scene = { board: page.board, ...state, cast: page.cast, options: page.options, log: calls, prompt: null };
  const entry = (/** @type {{ number: number }} */ call) => {
    const line = callEntry(call, page.cast, null);
    line.children.unshift(el("small.number", call.number));
    return line;
  };
  control("position").textContent = _("Move {number} of {count}", { number: step, count: page.moves });
  fill(control("calls"), el("div.lines", { tabindex: 0 }, callList(calls.map(entry))));
  showStage(scene);
  showHand(scene);
  control("previous").disabled = step === 0;
  control("next").disabled = step === page.moves;
}

async function next() {
  const step = slider.valueAsNumber + 1;
  if (step > page.moves) return play(false);
  await goTo(step);
  if (step === slider.valueAsNumber && holds(step)) {
    const { board = page.board } = page.states[step - page.first];
    animate(page.log[step - 1 - page.first].events, board.unit);
  }
}

/** @param {boolean} on */
function play(on) {
  clearInterval(player);
  player = on ? setInterval(next, STEP_MS) : 0;
  control("play").textContent = on ? _("Pause") : _("Play back");
  if (on && slider.valueAsNumber === page.moves) goTo(0);
  else if (on) next();
}

slider.addEventListener("input", () => goTo(slider.valueAsNumber));
control("previous").addEventListener("click", () => goTo(slider.valueAsNumber - 1));
control("next").addEventListener("click", next);
control("play").addEventListener("click", () => play(!player));
goTo(0);
