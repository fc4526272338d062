// The page of joined devices, and the card.
import { confirmed, openDialog } from "./dialog.js";
import { byId, el, primary } from "./dom.js";
import { ask } from "./requests.js";
import { _ } from "./words.js";

async function signOut({ device: id, name, madeKeys }) {
  const text = _("Any phone that it let in is signed out too. The PIN changes, so that it cannot come back, and cards that you have printed stop working.");
  const keys = madeKeys === undefined ? "" : _("The keys that it made for programs are withdrawn.");
  if (!(await confirmed(_("Sign out “{name}”?", { name }), `${text} ${keys}`.trim(), _("Sign out")))) return;
  if (await ask("/devices/sign-out", { id })) location.reload();
}

function rename({ rename: id, name }) {
  const field = el("input", { value: name, placeholder: _("Kitchen tablet"), "aria-label": _("Name"), autocomplete: "off" });
  const onsubmit = async (event) => {
    event.preventDefault();
    if (await ask("/devices/name", { id, name: field.value })) location.reload();
  };
  openDialog(_("Name this device"), () => el("form.row", { onsubmit }, field, primary(_("Save"), null, { type: "submit" })));
  field.focus();
}

async function renew() {
  const text = _("Joined devices stay joined. The keeper’s code changes too, and cards that you have printed stop working.");
  if (!(await confirmed(_("Change the PIN?"), text, _("Change the PIN")))) return;
  if (await ask("/devices/renew", {})) location.reload();
}

async function switchOff() {
  const text = _("To start it again, pull the plug and put it back in.");
  if (!(await confirmed(_("Switch off the Pi?"), text, _("Switch off the Pi")))) return;
  if (!(await ask("/devices/switch-off", {}))) return;
  for (const main of document.querySelectorAll("main")) main.hidden = main.id !== "goodbye";
}

for (const button of document.querySelectorAll("[data-device]")) {
  button.addEventListener("click", () => signOut(button.dataset));
}
for (const button of document.querySelectorAll("[data-rename]")) {
  button.addEventListener("click", () => rename(button.dataset));
}
byId("renew")?.addEventListener("click", renew);
byId("switch-off")?.addEventListener("click", switchOff);
byId("print")?.addEventListener("click", () => print());
