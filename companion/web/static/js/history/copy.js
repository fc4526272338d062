// Sends a copy of everything back, piece by piece.
import { confirmed } from "../dialog.js";
import { request } from "../requests.js";
import { _ } from "../words.js";

const PIECE_MS = 60_000;
const RESTORING_MS = 20 * 60_000; // Every record is read before anything is replaced.
const TRIES = 3;

const chooser = /** @type {HTMLInputElement} */ (document.getElementById("copy"));
const choose = /** @type {HTMLButtonElement} */ (document.getElementById("choose"));
const progress = /** @type {HTMLProgressElement} */ (document.getElementById("progress"));
const news = /** @type {HTMLElement} */ (document.getElementById("news"));
const onward = /** @type {HTMLElement} */ (document.getElementById("onward"));

choose.addEventListener("click", () => chooser.click());
chooser.addEventListener("change", async () => {
  const file = chooser.files?.[0];
  chooser.value = ""; // So that the same file can be chosen again.
  const text = _("The games and settings that are here now are put aside, and those of the copy take their place.");
  if (file && (await confirmed(_("Restore this copy?"), text, _("Restore it")))) await restore(file);
});

/** @param {File} file */
async function restore(file) {
  show({ news: _("Sending the copy…") }, true);
  const answer = await send(file).catch(() => ({ error: _("The file cannot be read. Choose it again.") }));
  show(answer, false);
}

/**
 * @param {{ news?: string, error?: string }} answer
 * @param {boolean} isBusy
 */
function show(answer, isBusy) {
  news.textContent = answer.error ?? answer.news ?? "";
  news.classList.toggle("refused", Boolean(answer.error));
  choose.disabled = isBusy;
  progress.hidden = !isBusy;
  onward.hidden = isBusy || Boolean(answer.error);
}

/** @param {File} file */
async function send(file) {
  const { error, ticket, piece } = await request("/copy/begin", { size: file.size });
  if (error) return { error };
  for (let at = 0; at < file.size; at += piece) {
    progress.value = at / file.size;
    const answer = await sendPiece({ ticket, at, content: await base64(file.slice(at, at + piece)) });
    if (answer.error) return answer;
  }
  progress.removeAttribute("value");
  show({ news: _("Checking the copy…") }, true);
  return request("/copy/restore", { ticket }, RESTORING_MS);
}

/**
 * Tries again if the Wi-Fi drops it.
 * @param {object} piece
 * @returns {Promise<{ error?: string }>}
 */
async function sendPiece(piece, tries = TRIES) {
  const answer = await request("/copy/pieces", piece, PIECE_MS);
  return answer.status || tries === 1 ? answer : sendPiece(piece, tries - 1);
}

/** @param {Blob} blob */
function base64(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1]);
    reader.onerror = reject;
    reader.readAsDataURL(blob);
  });
}
