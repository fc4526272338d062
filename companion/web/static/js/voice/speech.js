// Says phrases aloud, and to a screen reader. Browsers allow speech only once the page has been tapped.

import { voice } from "../base/preferences.js";
import { el } from "../dom.js";
import { language, undirected } from "../words.js";

/** @typedef {{ text: string, matters?: boolean, isLate?: boolean }} Phrase One that matters tells of chips or points. */

/** @type {Record<string, string>} */
const ACCENTS = { en: "en-GB", sv: "sv-SE", nb: "nb-NO" };
const [CALM, HURRIED] = [1.05, 1.35];
const MOST_WRITTEN = 4; // Calls that a screen reader can go back over.

export const canSpeak = "speechSynthesis" in window;
export const isSpeaking = () => canSpeak && voice.isOn;

/** Those that the browser has been given, and has not finished. @type {Set<Phrase>} */
let unsaid = new Set();

/** Stops speaking, and returns what mattered and was left unsaid. */
export function interrupt() {
  const isBusy = isSpeaking() && (speechSynthesis.speaking || speechSynthesis.pending);
  const owed = isBusy ? [...unsaid].filter(({ matters }) => matters) : [];
  if (unsaid.size) speechSynthesis.cancel();
  unsaid = new Set();
  return owed;
}

/** After what is being said. @param {Phrase[]} phrases */
export function speak(phrases, isHurried = false) {
  if (!isSpeaking()) return;
  for (const phrase of phrases) {
    // Some speech engines take angle brackets for markup, and names are only text.
    const utterance = new SpeechSynthesisUtterance(undirected(phrase.text).replace(/[<>]|\[\[|\]\]/g, " "));
    const queue = unsaid.add(phrase);
    Object.assign(utterance, {
      lang: ACCENTS[language],
      rate: isHurried ? HURRIED : CALM,
      onend: () => queue.delete(phrase),
    });
    speechSynthesis.speak(utterance);
  }
}

/** For a screen reader, which keeps its own pace. @param {string[]} texts */
export function write(texts) {
  const log = document.getElementById("spoken");
  if (!log || !texts.length) return;
  log.append(el("p", texts.map((text) => (/[.!?]$/.test(text) ? text : `${text}.`)).join(" ")));
  if (log.children.length > MOST_WRITTEN) log.firstElementChild?.remove();
}
