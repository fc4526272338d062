// The camera's picture. The next is fetched when the last has come, so weak Wi-Fi costs frames and not delay.
import { timeLimit } from "../requests.js";

/**
 * Resolves to whether there was one to show.
 * @param {HTMLImageElement} image
 */
export async function fetchPicture(image) {
  try {
    const response = await fetch("/page/camera/picture", { signal: timeLimit(5000) });
    if (response.status !== 200) return false;
    const before = image.src;
    image.src = URL.createObjectURL(await response.blob());
    await image.decode().finally(() => URL.revokeObjectURL(before));
    return true;
  } catch {
    return false;
  }
}
