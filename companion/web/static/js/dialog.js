import { onBack } from "./base/back.js";
import { byId, button, el, iconButton, primary } from "./dom.js";
import { showModal } from "./older/modal.js";
import { _ } from "./words.js";

let toastTimer;

export function toast(text) {
  const note = byId("toast");
  // A modal dialog covers everything outside itself.
  ([...document.querySelectorAll("dialog[open]")].pop() ?? document.body).append(note);
  note.textContent = text;
  note.hidden = false;
  dispatchEvent(new CustomEvent("announcement", { detail: [text] }));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (note.hidden = true), 3000 + 50 * text.length);
}

/** `content` is given the function that closes the dialog. One with the class "typed-in" outlasts a tap outside. */
export function openDialog(title, content) {
  const close = () => dialog.close();
  const forgetBack = onBack(close);
  const onclick = ({ target }) => target === dialog && !dialog.matches(".typed-in") && close();
  const dialog = el(
    "dialog",
    { "aria-label": title, onclose: () => (forgetBack(), remove(dialog)), onclick },
    el("div", el("header", el("h2", title), iconButton("close", _("Close"), close)), content(close)),
  );
  document.body.append(dialog);
  showModal(dialog);
  return dialog;
}

export function closeDialogs() {
  document.querySelectorAll("dialog[open]").forEach((dialog) => dialog.close());
}

export function confirmed(title, text, yes) {
  return new Promise((resolve) => {
    const dialog = openDialog(title, (close) => [
      el("p", text),
      el("div.row", button(_("Cancel"), close), primary(yes, () => (resolve(true), close()))),
    ]);
    dialog.addEventListener("close", () => resolve(false));
  });
}

function remove(dialog) {
  document.body.append(byId("toast"));
  dialog.remove();
}
