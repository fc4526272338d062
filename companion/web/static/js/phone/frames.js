// Sends the video's frames. Each waits for the last one's answer, so none can pile up on the way.
import { sleep } from "../cameras/sight.js";
import { timeLimit } from "../requests.js";
import { FRAME_MS, Pace } from "./pace.js";

const PATIENCE_MS = 4000;
const RETRY_MS = 700;

/** @typedef {{ status: number, error?: string, isWeak?: boolean }} Answer Status 0 is no answer at all. */

/**
 * Until the signal ends it.
 * @param {HTMLVideoElement} video
 * @param {string} sender
 * @param {AbortSignal} signal
 * @param {() => boolean} isLive A camera that is not gives black frames.
 * @param {(answer: Answer) => void} onAnswer
 */
export async function sendFrames(video, sender, signal, isLive, onAnswer) {
  const canvas = document.createElement("canvas");
  const pace = new Pace();
  let fresh = nextFrame(video);
  let due = 0;
  for (await fresh; !signal.aborted; await fresh) {
    fresh = nextFrame(video);
    if (!isLive()) continue;
    const [started, seconds] = [performance.now(), Date.now() / 1000]; // Only the date runs on during sleep.
    const jpeg = await snapshot(video, canvas, pace.step);
    const { travelMs, ...answer } = await post(jpeg, `seconds=${seconds}&sender=${sender}`);
    if (!signal.aborted) onAnswer({ ...answer, isWeak: pace.isWeak });
    due = Math.max(due, started - FRAME_MS / 2) + pace.note(jpeg?.size ?? 0, travelMs);
    await sleep(answer.status === 200 ? due - performance.now() : RETRY_MS);
  }
}

/**
 * The same frame sent twice would look like dice at rest.
 * @param {HTMLVideoElement} video
 */
const nextFrame = (video) =>
  new Promise((resolve) =>
    video.requestVideoFrameCallback ? video.requestVideoFrameCallback(resolve) : requestAnimationFrame(resolve),
  );

/**
 * @param {HTMLVideoElement} video
 * @param {HTMLCanvasElement} canvas
 * @param {{ pixels: number, quality: number }} step
 * @returns {Promise<Blob | null>}
 */
function snapshot(video, canvas, { pixels, quality }) {
  const scale = Math.min(1, Math.sqrt(pixels / (video.videoWidth * video.videoHeight)));
  const [width, height] = [video.videoWidth, video.videoHeight].map((side) => Math.round(side * scale));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  canvas.getContext("2d", { alpha: false })?.drawImage(video, 0, 0, width, height);
  return new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", quality));
}

/**
 * @param {Blob | null} body
 * @param {string} query
 * @returns {Promise<Answer & { travelMs: number }>}
 */
async function post(body, query) {
  const sent = performance.now();
  try {
    const signal = timeLimit(PATIENCE_MS);
    const response = await fetch(`/api/frames?${query}`, { method: "POST", body, signal });
    const travelMs = performance.now() - sent - Number(response.headers.get("Server-Timing")?.split("=")[1] ?? 0);
    return { status: response.status, error: (await response.json()).error, travelMs };
  } catch {
    return { status: 0, travelMs: performance.now() - sent };
  }
}
