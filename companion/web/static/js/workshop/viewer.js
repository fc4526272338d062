// The borrowed camera: its live picture, and the asking that keeps it borrowed.
import { button, byId, el, embedded, fill } from "../dom.js";
import { ask, request, timeLimit } from "../requests.js";
import { _ } from "../words.js";

const PAUSE_MS = 150;

export const given = embedded("given");
export const overlay = el("div");

const picture = el("img", { alt: _("What the camera sees"), draggable: "false" });
const view = el("div.view", { hidden: true }, picture, overlay);
const excuse = el("p", { role: "status" }, _("Waiting for the camera…"));
const takingOver = button(_("Take over, and start again"), () => ask("/workshop/take-over", {}), { hidden: true });
fill(byId("viewer"), view, excuse, takingOver);

/** Calls `show` with what the page at `path` has to tell, a few times a second. */
export function watch(path, show) {
  let watching = true;
  const look = async () => {
    const state = await request(`${path}/look`, {});
    const trouble = state.trouble ?? state.error;
    if (!trouble) await fetchPicture().catch(() => {});
    view.hidden = Boolean(trouble) || !picture.naturalWidth;
    excuse.hidden = !trouble;
    takingOver.hidden = !state.is_in_use;
    if (trouble && excuse.textContent !== trouble) excuse.textContent = trouble;
    if (!state.error) show(state);
  };
  const keepLooking = async () => {
    await request("/workshop/leave", {}); // Whatever an earlier page had begun.
    while (watching) {
      if (!document.hidden) await look();
      await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    }
  };
  keepLooking();
  addEventListener("pagehide", () => {
    watching = false;
    fetch("/workshop/leave", { method: "POST", headers: { "Content-Type": "application/json" }, keepalive: true });
  });
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
}

/** Draws only when `facts` have changed, so that a button is not swapped from under a finger. */
export function redraw(parent, facts, draw) {
  const key = JSON.stringify(facts);
  if (parent.drawnFor === key) return;
  parent.drawnFor = key;
  const controls = () => [...parent.querySelectorAll("button, a")];
  const focused = controls().indexOf(document.activeElement);
  fill(parent, draw());
  controls()[Math.min(focused, controls().length - 1)]?.focus({ preventScroll: true });
}

/** A button that does what hands would, if the table is the simulated one. */
export const simulate = (label, what) => given.simulated && button(label, () => ask("/workshop/simulate", what));

async function fetchPicture() {
  const response = await fetch("/workshop/picture", { signal: timeLimit(5000) });
  if (response.status !== 200) return;
  const before = picture.src;
  picture.src = URL.createObjectURL(await response.blob());
  await picture.decode().finally(() => URL.revokeObjectURL(before));
  view.style.setProperty("--proportion", picture.naturalWidth / picture.naturalHeight);
}
