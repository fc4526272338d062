// A tablet that nobody touches falls asleep.
import { toast } from "./dialog.js";
import { _ } from "./words.js";

const reasons = new Set();
let lock;

// Safari grants a lock only after a tap.
addEventListener("click", () => reasons.size && navigator.wakeLock && hold());

export function stayAwake(wanted, reason = "game") {
  if (wanted) reasons.add(reason);
  else reasons.delete(reason);
  return reasons.size ? hold() : lock?.release();
}

async function hold() {
  if (document.hidden || (lock && !lock.released)) return;
  try {
    lock = await navigator.wakeLock.request("screen");
  } catch {
    if (!navigator.wakeLock) adviseOnce(); // Browsers have none on plain http.
  }
}

function adviseOnce() {
  if (localStorage.advisedOnSleep || !navigator.maxTouchPoints) return;
  localStorage.advisedOnSleep = "yes";
  toast(_("To keep this screen on, turn off auto-lock: Settings, Display, and then Auto-Lock or Screen timeout."));
}
