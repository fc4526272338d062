// Steps through a stored game.
import { callEntry, callList } from "./calls.js";
import { byId, embedded, fill } from "./dom.js";
import { animate, showStage } from "./stage.js";

const STEP_MS = 1600;
const CALLS_SHOWN = 8;

const { board, states, log } = embedded("steps");
const slider = byId("step");
let playing;

function show(step) {
  const state = states[step];
  slider.value = step;
  showStage({ ...state, board });
  fill(byId("calls"), callList(log.slice(Math.max(0, step - CALLS_SHOWN), step).map((call) => callEntry(call, state.seats))));
  byId("previous").disabled = step === 0;
  byId("next").disabled = step === log.length;
}

function next() {
  const step = slider.valueAsNumber;
  if (step === log.length) return play(false);
  show(step + 1);
  animate(log[step].events, board.unit);
}

function play(on) {
  clearInterval(playing);
  playing = on && setInterval(next, STEP_MS);
  byId("play").setAttribute("aria-pressed", on);
  if (on) slider.valueAsNumber === log.length ? show(0) : next();
}

slider.addEventListener("input", () => show(slider.valueAsNumber));
byId("previous").addEventListener("click", () => show(slider.valueAsNumber - 1));
byId("next").addEventListener("click", next);
byId("play").addEventListener("click", () => play(!playing));
show(0);
