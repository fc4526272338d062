// Asking the coach, who may need time to think.

import { theTable } from "../base/shapes.js";
import { el } from "../dom.js";
import { request } from "../requests.js";

const AGAIN_MS = 500;

const styled = new Promise((done) => {
  document.head.append(el("link", { rel: "stylesheet", href: "/static/css/coach.css", onload: done, onerror: done }));
});

/**
 * Resolves to the answer, or to null if the table or the page has moved on.
 * @param {string} path
 * @param {Element} place Where it is to be shown.
 * @param {() => void} onThinking
 */
export async function askTheCoach(path, place, onThinking) {
  const { version } = theTable();
  for (let tries = 0; ; tries++) {
    const [answer] = await Promise.all([request(path, { version }), styled]);
    if (!place.isConnected || theTable().version !== version) return null;
    if (!answer.thinking) return answer;
    if (!tries) onThinking();
    await new Promise((resolve) => setTimeout(resolve, AGAIN_MS));
    if (!place.isConnected || theTable().version !== version) return null;
  }
}
