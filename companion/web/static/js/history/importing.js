// Sends a transcript to the history.
import { openDialog, toast } from "../dialog.js";
import { el } from "../dom.js";
import { ask } from "../requests.js";
import { _ } from "../words.js";

const LARGEST_FILE = 2_000_000;
const PATIENCE_MS = 300000;

/** @param {File} file */
export function importTranscript(file) {
  if (file.size > LARGEST_FILE) return toast(_("A transcript has at most 2 MB."));
  const reader = new FileReader();
  reader.onload = async () => {
    toast(_("Reading the transcript…"));
    const content = String(reader.result).split(",")[1] ?? "";
    const answer = await ask("/history/import", { name: file.name, content }, PATIENCE_MS);
    if (answer) document.getElementById("toast")?.toggleAttribute("hidden", true);
    if (answer?.already_there) sayItIsThere(answer);
    else if (answer?.warnings.length) warn(answer);
    else if (answer) location.assign(`/history/${answer.number}`);
  };
  reader.readAsDataURL(file);
}

/** @param {{ number: number, deleted: boolean }} game */
function sayItIsThere({ number, deleted }) {
  openDialog(_("Nothing was imported"), () => [
    el(
      "p",
      deleted
        ? _("That game is among the deleted ones, and can be restored.")
        : _("That game is already in the history."),
    ),
    el(
      "a.button.primary",
      { href: deleted ? `?show=deleted&before=${number + 1}` : `/history/${number}` },
      _("Show it"),
    ),
  ]);
}

/** @param {{ number: number, warnings: string[] }} game */
function warn({ number, warnings }) {
  const dialog = openDialog(_("The game was imported"), () => [
    warnings.map((warning) => el("p", warning)),
    el("a.button.primary", { href: `/history/${number}` }, _("Show it")),
  ]);
  dialog.addEventListener("close", () => location.reload());
}
