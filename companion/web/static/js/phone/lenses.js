// Which of a phone's cameras looks at the dice. Asked for “the back one”, many give a wide or a changing lens.

const WISH = { width: { ideal: 1280 }, height: { ideal: 960 }, frameRate: { ideal: 30 } };

/**
 * The back lenses, the main one first. They are named only once the camera has been allowed.
 * In any language it has the shortest name on an iPhone, and the lowest number on Android.
 */
export async function backLenses() {
  const devices = /** @type {InputDeviceInfo[]} */ (await navigator.mediaDevices.enumerateDevices());
  const facing = (/** @type {InputDeviceInfo} */ lens) => lens.getCapabilities?.().facingMode;
  return devices
    .filter((lens) => lens.kind === "videoinput" && facing(lens)?.includes("environment"))
    .sort((one, other) => one.label.length - other.label.length || one.label.localeCompare(other.label));
}

/** @param {MediaDeviceInfo[]} lenses */
const placeOfTheChosen = (lenses) =>
  Math.max(
    0,
    lenses.findIndex(({ label }) => label === localStorage.lens),
  );

export async function chooseTheNextLens() {
  const lenses = await backLenses();
  localStorage.lens = lenses[(placeOfTheChosen(lenses) + 1) % lenses.length].label; // Ids change between visits.
}

/** @param {MediaTrackConstraints} lens */
const open = async (lens) =>
  (await navigator.mediaDevices.getUserMedia({ video: { ...WISH, ...lens } })).getTracks()[0];

/** Opens the lens that was chosen, or else the main one. */
export async function openTheLens() {
  const first = await open({ facingMode: "environment" });
  const lenses = await backLenses();
  const deviceId = lenses[placeOfTheChosen(lenses)]?.deviceId;
  if (!deviceId || deviceId === first.getSettings().deviceId) return first;
  first.stop(); // A phone opens one at a time.
  return open({ deviceId: { exact: deviceId } }).catch(() => open({ facingMode: "environment" }));
}
