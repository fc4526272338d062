// Renaming a player, making one of two, and parting them again.
import { confirmed, openDialog } from "../dialog.js";
import { button, el, primary } from "../dom.js";
import { ask } from "../requests.js";
import { _ } from "../words.js";

const PATIENCE_MS = 600000; // Every move of the player's is written anew.

const buttons = /** @type {HTMLButtonElement[]} */ ([...document.querySelectorAll(".players button[value]")]);

/** @param {string} old */
function openRenaming(old) {
  const name = el("input", { value: old, "aria-label": _("Name"), required: true, autocomplete: "off" });
  const submit = async (/** @type {string} */ typed) => {
    fields.disabled = true;
    if (await rename(old, typed)) location.reload();
    else fields.disabled = false;
  };
  const others = buttons.map(({ value }) => value).filter((other) => other !== old);
  const fields = el(
    "fieldset",
    el("div.row", name, primary(_("Rename"), null, { type: "submit" })),
    others.length > 0 && el("p", _("Or is this the same person as one of these?")),
    el(
      "div.choices",
      others.map((other) => button(el("bdi", other), () => submit(other))),
    ),
  );
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    submit(name.value);
  };
  openDialog(old, () => el("form.renaming", { onsubmit }, fields));
  name.select();
}

/** @param {string} old @param {string} typed */
async function rename(old, typed) {
  const answer = await ask("/history/rename", { old, new: typed }, PATIENCE_MS);
  if (!answer?.question) return answer;
  const agreed = await confirmed(_("Make them one player?"), answer.question, _("Merge"));
  return agreed && ask("/history/rename", { old, new: typed, merge: true }, PATIENCE_MS);
}

for (const each of buttons) each.addEventListener("click", () => openRenaming(each.value));
for (const each of document.querySelectorAll("[data-old]")) {
  const merge = { old: each.getAttribute("data-old"), new: each.getAttribute("data-new") };
  each.addEventListener(
    "click",
    async () => (await ask("/history/undo-merge", merge, PATIENCE_MS)) && location.reload(),
  );
}
