// “Keep the last half minute”: its sign, its switch and its download.
import { now, on } from "../connection.js";
import { confirmed, toast } from "../dialog.js";
import { el } from "../dom.js";
import { ask } from "../requests.js";
import { _ } from "../words.js";

const PATH = "/page/footage";
const SAVING_MS = 60000; // A browser goes on reading the file after the click.

on("live", (/** @type {{ recording: boolean }} */ { recording }) => {
  document.getElementById("recording")?.toggleAttribute("hidden", !recording);
});

/** @param {(label: string, action: () => unknown) => HTMLElement} item */
export function footageItems(item) {
  const { recording, camera } = /** @type {any} */ (now.live);
  if (!recording) return camera.source !== "none" && item(_("Keep the last half minute"), switchOn);
  return [
    item(_("Download the last half minute"), download),
    item(_("Stop keeping the last half minute"), () => ask(PATH, { on: false })),
  ];
}

async function switchOn() {
  const text = _(
    "What the camera sees of a game is kept for half a minute, without sound. Nothing is saved or sent until somebody downloads it from the menu.",
  );
  if (await confirmed(_("Keep the last half minute"), text, _("Switch on"))) await ask(PATH, { on: true });
}

async function download() {
  toast(_("Fetching the film…"));
  try {
    const response = await fetch(PATH);
    if (!response.ok) return toast((await response.json()).error);
    const href = URL.createObjectURL(await response.blob());
    el("a", { href, download: response.headers.get("Content-Disposition")?.split("filename=")[1] }).click();
    setTimeout(() => URL.revokeObjectURL(href), SAVING_MS);
  } catch {
    toast(_("No answer from Dice Companion. Check the Wi-Fi."));
  }
}
