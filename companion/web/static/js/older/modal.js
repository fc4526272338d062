// Before Safari 15.4 a <dialog> is an element like any other. This makes one as modal as dialog.js needs it.
import { el } from "../dom.js";

/** @param {HTMLDialogElement} dialog */
export function showModal(dialog) {
  if (dialog.showModal) dialog.showModal();
  else imitate(dialog);
}

/** @param {HTMLDialogElement} dialog */
function imitate(dialog) {
  const opener = /** @type {HTMLElement | null} */ (document.activeElement);
  const backdrop = el("div.backdrop");
  const isInFront = () => [...document.querySelectorAll("dialog[open]")].pop() === dialog;
  const takeFocus = () => dialog.querySelector("button")?.focus();
  const keepFocus = () => isInFront() && !dialog.contains(document.activeElement) && takeFocus();
  /** @param {KeyboardEvent} event */
  const closeOnEscape = ({ key }) => key === "Escape" && isInFront() && dialog.close();

  dialog.close = () => {
    if (!dialog.hasAttribute("open")) return;
    dialog.removeAttribute("open");
    removeEventListener("focusin", keepFocus);
    removeEventListener("keydown", closeOnEscape);
    backdrop.hidden = true;
    opener?.focus();
    // Later, as a real one does: whoever closed it may have more to do first.
    setTimeout(() => {
      dialog.dispatchEvent(new Event("close"));
      backdrop.remove();
    });
  };
  backdrop.addEventListener("click", (/** @type {Event} */ { target }) => target === backdrop && dialog.click());
  addEventListener("focusin", keepFocus);
  addEventListener("keydown", closeOnEscape);

  dialog.setAttribute("open", "");
  dialog.setAttribute("role", "dialog");
  dialog.setAttribute("aria-modal", "true");
  dialog.replaceWith(backdrop);
  backdrop.append(dialog);
  takeFocus();
}
