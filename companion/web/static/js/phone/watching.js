// One phone for all: the page that shows the game also sends the frames.
import { theCamera } from "../base/shapes.js";
import { on } from "../connection.js";
import { toast } from "../dialog.js";
import { el } from "../dom.js";
import { ask } from "../requests.js";
import { _ } from "../words.js";
import { PhoneCamera } from "./camera.js";
import { CAN_BE_TRIED_AGAIN, TROUBLES } from "./troubles.js";

const ADDRESS = "/phone/play";

// Other pages lead back to “/”, where the tab goes on watching.
if (location.pathname === ADDRESS) sessionStorage.watches = "yes";
export const watches = isSecureContext && Boolean(sessionStorage.watches) && location.pathname !== "/tv";

/** @type {PhoneCamera | undefined} */
let camera;

if (watches) {
  // It stays in sight, since a phone pauses a video that is not.
  const video = el("video.own-camera", { playsinline: true, "aria-label": _("What the camera sees") });
  video.muted = true;
  document.body.append(video);
  if (location.hash) history.replaceState(history.state, "", location.pathname); // The key must not be bookmarked.
  const own = new PhoneCamera(video, tellOfTrouble);
  own.standDown();
  camera = own;
  let wasWanted = false;
  on("live", () => {
    const { is_a_phone: isWanted, secret } = theCamera();
    video.classList.toggle("secret", secret);
    video.hidden = !isWanted;
    if (isWanted && !wasWanted) own.start();
    if (wasWanted && !isWanted) own.standDown();
    wasWanted = isWanted;
  });
}

/** The table tells every screen too, but on a phone that is below the fold. @param {string} state */
function tellOfTrouble(state) {
  if (CAN_BE_TRIED_AGAIN.includes(state)) toast(TROUBLES[state].join(". "));
}

/** Leaves the watching to another phone. */
export function stopWatching() {
  sessionStorage.removeItem("watches");
  location.assign("/");
}

/** Makes this device the camera. It must be on HTTPS. */
export async function watchFromHere() {
  if (camera) await camera.takeOver();
  else if (await ask("/page/camera/source", { source: "phone" })) location.assign(ADDRESS);
}
