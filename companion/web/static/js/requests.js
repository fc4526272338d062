import { toast } from "./dialog.js";
import { _ } from "./words.js";

const PATIENCE_MS = 10000;

/** @param {number} ms */
export function timeLimit(ms) {
  const limit = new AbortController();
  setTimeout(() => limit.abort(), ms);
  return limit.signal;
}

/** Never throws: what went wrong is in `error`. */
export async function request(path, body, patience = PATIENCE_MS) {
  const sending = body && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  try {
    const response = await fetch(path, { ...sending, signal: timeLimit(patience) });
    if (response.status === 401) location.reload(); // Signed out: the server now sends the page for joining.
    return { status: response.status, ...(await response.json()) };
  } catch {
    return { error: _("No answer from Dice Companion. Check the Wi-Fi.") };
  }
}

/** The answer, or null once the user has been told what went wrong. */
export async function ask(path, body, patience) {
  const answer = await request(path, body, patience);
  if (answer.error) toast(answer.error);
  return answer.error ? null : answer;
}
