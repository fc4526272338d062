// Asking the coach, who may need time to think.

import { el } from "../dom.js";
import { request } from "../requests.js";

const AGAIN_MS = 500;

const styled = new Promise((done) => {
  document.head.append(el("link", { rel: "stylesheet", href: "/static/css/coach.css", onload: done, onerror: done }));
});

/**
 * Resolves to the answer, or to null if it is no longer wanted.
 * @param {string} path
 * @param {object} question
 * @param {() => boolean} isWanted
 * @param {() => void} onThinking
 */
export async function askTheCoach(path, question, isWanted, onThinking = () => {}) {
  for (let tries = 0; isWanted(); tries++) {
    const [answer] = await Promise.all([request(path, question), styled]);
    if (!isWanted()) break;
    if (!answer.thinking) return answer;
    if (!tries) onThinking();
    await new Promise((resolve) => setTimeout(resolve, AGAIN_MS));
  }
  return null;
}
