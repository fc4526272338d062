import { byId } from "./dom.js";
import { toast } from "./dialog.js";
import { die } from "./pieces.js";
import { ask } from "./requests.js";
import { _ } from "./words.js";

const LARGEST_FILE = 2_000_000;

const chooser = byId("transcript");

function upload(file) {
  if (file.size > LARGEST_FILE) return toast(_("A transcript has at most 2 MB."));
  const reader = new FileReader();
  reader.onload = async () => {
    const answer = await ask("/history/import", { name: file.name, content: reader.result.split(",")[1] ?? "" }, 60000);
    if (answer) location.assign(`/history/${answer.number}`);
  };
  reader.readAsDataURL(file);
}

byId("import").addEventListener("click", () => chooser.click());
chooser.addEventListener("change", () => {
  upload(chooser.files[0]);
  chooser.value = ""; // So that the same file can be chosen again, once it has been mended.
});
for (const line of document.querySelectorAll("[data-face]")) line.prepend(die(Number(line.dataset.face)));
