// Making and withdrawing the keys of programs.
import { confirmed, openDialog } from "../dialog.js";
import { byId, el, primary } from "../dom.js";
import { ask } from "../requests.js";
import { _ } from "../words.js";

/** @param {Event} event */
async function make(event) {
  event.preventDefault();
  const form = /** @type {HTMLFormElement} */ (event.target);
  const [fields, button] = [new FormData(form), form.querySelector("button")];
  button?.toggleAttribute("disabled", true); // A double tap would make a key that nobody sees.
  const made = await ask("/connections/keys", { name: fields.get("name"), plays: fields.get("rights") === "play" });
  button?.toggleAttribute("disabled", false);
  if (!made) return;
  form.reset();
  show(made);
}

/** @param {{ key: string, table: string, overlay: string | null }} made */
function show({ key, table, overlay }) {
  const dialog = openDialog(_("The new key"), (/** @type {() => void} */ close) => [
    el("p", _("Copy it now. It cannot be shown again.")),
    el("code.secret", key),
    overlay && [el("p", _("For a stream, add this address as a browser source:")), el("code.secret", overlay)],
    el("p", _("A program sends it like this:")),
    el("code.secret", `curl -H "Authorization: Bearer ${key}" ${table}`),
    primary(_("Done"), close),
  ]);
  dialog.classList.add("typed-in");
  dialog.addEventListener("close", () => location.reload());
}

/** @param {DOMStringMap} program */
async function withdraw({ program: id, name }) {
  const text = _("The program is shut out at once.");
  if (!(await confirmed(_("Withdraw the key of “{name}”?", { name }), text, _("Withdraw")))) return;
  if (await ask("/connections/withdraw-key", { id })) location.reload();
}

byId("key")?.addEventListener("submit", make);
for (const button of document.querySelectorAll("button")) {
  if (button.dataset.program) button.addEventListener("click", () => withdraw(button.dataset));
}
