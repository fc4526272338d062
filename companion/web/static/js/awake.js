// A tablet that nobody touches falls asleep.
import { toast } from "./dialog.js";
import { _ } from "./words.js";

let lock;

export async function stayAwake(wanted) {
  if (!wanted) return lock?.release();
  if (document.hidden || (lock && !lock.released)) return;
  try {
    lock = await navigator.wakeLock.request("screen");
  } catch {
    adviseOnce(); // Browsers have no wake lock on plain http.
  }
}

function adviseOnce() {
  if (localStorage.advisedOnSleep || !navigator.maxTouchPoints) return;
  localStorage.advisedOnSleep = "yes";
  toast(_("To keep this screen on, turn off auto-lock: Settings, Display, and then Auto-Lock or Screen timeout."));
}
