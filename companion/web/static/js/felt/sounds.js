// Short sounds, so that nobody need look up to know that a throw counted.
import { sound } from "../base/preferences.js";

/** @import { Moment } from "../base/shapes.js" */
/** @typedef {[start: number, length: number, pitch: number, endPitch?: number]} Note In seconds and hertz. */

const [C, E, G, HIGH_C, HIGH_E] = [523, 659, 784, 1047, 1319];
const LOUDNESS = 0.22;

/** @satisfies {Record<string, { wave: OscillatorType, notes: Note[] }>} */
const SOUNDS = {
  throw: {
    wave: "triangle",
    notes: [
      [0, 0.07, 620, 380],
      [0.08, 0.13, G],
    ],
  },
  chips: {
    wave: "sine",
    notes: [
      [0, 0.06, 2100],
      [0.07, 0.06, 2640],
      [0.14, 0.12, 2350],
    ],
  },
  points: {
    wave: "sine",
    notes: [
      [0, 0.09, 988],
      [0.09, 0.25, HIGH_E],
    ],
  },
  bust: {
    wave: "triangle",
    notes: [
      [0, 0.22, 311, 294],
      [0.24, 0.22, 277, 262],
      [0.48, 0.55, 247, 165],
    ],
  },
  cheer: {
    wave: "triangle",
    notes: [
      [0, 0.1, C],
      [0.09, 0.1, E],
      [0.18, 0.1, G],
      [0.27, 0.1, HIGH_C],
      [0.36, 0.45, HIGH_E],
    ],
  },
  win: {
    wave: "triangle",
    notes: [
      [0, 0.14, G],
      [0.16, 0.14, G],
      [0.32, 0.14, G],
      [0.48, 0.4, HIGH_C],
      [0.9, 0.14, G],
      [1.06, 0.8, HIGH_C],
      [1.06, 0.8, HIGH_E],
    ],
  },
};
/** @typedef {keyof typeof SOUNDS} Sound */

/** @type {[kind: string, sound: Sound][]} Of these moments, only the first that a change brought is heard. */
const RESULTS = [
  ["win", "win"],
  ["cheer", "cheer"],
  ["bust", "bust"],
  ["out", "bust"],
  ["transfer", "chips"],
  ["score", "points"],
];

/** @type {AudioContext | undefined} */
let audio;

/** The sound of the throw, and one for what came of it. @param {Moment[]} moments @returns {Sound[]} */
export function soundsOf(moments) {
  const kinds = new Set(moments.filter(({ amount = 1 }) => amount > 0).map(({ kind }) => kind));
  const result = RESULTS.filter(([kind]) => kinds.has(kind)).map(([, name]) => name);
  return [...(kinds.has("throw") ? /** @type {const} */ (["throw"]) : []), ...result.slice(0, 1)];
}

/** One after the other. @param {Sound[]} names */
export function playSounds(names) {
  // A context that is still waiting for a tap would save them all up.
  if (!sound.isOn || audio?.state !== "running") return;
  let time = audio.currentTime;
  for (const { wave, notes } of names.map((name) => SOUNDS[name])) {
    for (const note of notes) playNote(audio, wave, time, note);
    time += Math.max(...notes.map(([start, length]) => start + length));
  }
}

/**
 * @param {AudioContext} audio
 * @param {OscillatorType} wave
 * @param {number} time
 * @param {Note} note
 */
function playNote(audio, wave, time, [start, length, pitch, endPitch = pitch]) {
  const [tone, volume] = [audio.createOscillator(), audio.createGain()];
  const [from, to] = [time + start, time + start + length];
  tone.type = wave;
  tone.frequency.setValueAtTime(pitch, from); // In an old Safari these calls cannot be chained.
  tone.frequency.exponentialRampToValueAtTime(endPitch, to);
  volume.gain.setValueAtTime(LOUDNESS, from);
  volume.gain.exponentialRampToValueAtTime(0.01, to);
  tone.connect(volume).connect(audio.destination);
  tone.start(from);
  tone.stop(to);
}

/** Browsers allow sound only after a tap, and iOS takes it away again when it sleeps. */
async function wake() {
  if (!sound.isOn) return;
  const { AudioContext: Standard, webkitAudioContext: OfSafari14 } = /** @type {any} */ (window);
  audio ??= /** @type {AudioContext} */ (new (Standard ?? OfSafari14)());
  await audio.resume();
}

/** @param {HTMLElement} control */
export function setUpSound(control) {
  const show = () => control.setAttribute("aria-pressed", String(sound.isOn));
  control.addEventListener("click", async () => {
    sound.toggle();
    show();
    // This gets past an iPhone's silent mode. It also pauses its music, so only a tap here does it.
    const { audioSession } = /** @type {any} */ (navigator);
    if (audioSession) audioSession.type = sound.isOn ? "playback" : "auto";
    await wake();
    playSounds(["throw"]);
  });
  for (const gesture of ["click", "keydown"]) addEventListener(gesture, wake, true);
  show();
}
