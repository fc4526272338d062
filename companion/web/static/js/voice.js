// Calls the game aloud. Browsers allow speech only once the page has been tapped.
import { taskAt } from "./company/robots.js";
import { byId } from "./dom.js";
import { voice } from "./base/preferences.js";
import { _, language, undirected } from "./words.js";

const ACCENTS = { en: "en-GB", sv: "sv-SE", nb: "nb-NO" };

let speaking = voice.isOn && "speechSynthesis" in window;

export function setUpVoice(currentTable) {
  const control = byId("voice");
  control.hidden = !("speechSynthesis" in window);
  control.setAttribute("aria-pressed", speaking);
  // iOS allows it only after something has been said within a tap.
  if (speaking) addEventListener("click", () => speaking && say(""), { once: true });
  control.addEventListener("click", () => {
    voice.toggle();
    speaking = voice.isOn;
    control.setAttribute("aria-pressed", speaking);
    speechSynthesis.cancel();
    if (speaking) say(currentTable().game ? whatNow(currentTable()) : _("The voice is on."));
  });
}

/** `calls` are those that this screen has not yet shown. */
export function callOut(table, before, calls) {
  if (!speaking) return;
  const followsOn = table.change === "move" && calls.length === table.moves - before.moves;
  if (!followsOn) speechSynthesis.cancel(); // What is still waiting to be said may no longer be true.
  if (table.mended) [table.mended.headline, ...table.mended.settlement].forEach(say);
  const events = calls.flatMap((call) => call.events).filter(({ kind, amount }) => kind !== "scored" || amount);
  const moment = calls.length > 0 && table.moment?.kind !== "win" && table.moment?.text;
  new Set([moment, ...events.map(({ sentence }) => sentence)].filter(Boolean)).forEach(say);
  if (!followsOn || table.turn !== before.turn) say(whatNow(table));
  if (table.need && (table.need !== before.need || table.turn !== before.turn)) say(table.need);
}

/** For what the camera needs help with, since nobody may be looking at the page. */
export const speakUp = (text) => speaking && text && say(text);

const whatNow = (table) => table.outcome?.verdict ?? `${table.turn}. ${taskAt(table)}`;

function say(text) {
  // Some speech engines take angle brackets for markup, and names are only text.
  const utterance = new SpeechSynthesisUtterance(undirected(text).replace(/[<>]|\[\[|\]\]/g, " "));
  utterance.lang = ACCENTS[language];
  speechSynthesis.speak(utterance);
}
