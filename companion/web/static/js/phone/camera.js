// The phone's back camera, and all that can happen to it.
import { stayAwake } from "../awake.js";
import { ask } from "../requests.js";
import { sendFrames } from "./frames.js";
import { openTheLens } from "./lenses.js";

/**
 * @typedef {"starting" | "sending" | "weak" | "offline" | "rejected" | "displaced"} Progress
 * @typedef {"hidden" | "interrupted" | "refused" | "unavailable" | "turned"} News The table is told of these.
 */

// It outlasts a reload, which is then not taken for a second phone.
sessionStorage.sender = sessionStorage.sender ?? crypto.getRandomValues(new Uint32Array(2)).join("-");
const sender = sessionStorage.sender;

export class PhoneCamera {
  /**
   * @param {HTMLVideoElement} video
   * @param {(state: Progress | News, cause?: string) => void} show
   */
  constructor(video, show) {
    this.video = video;
    this.show = show;
    this.running = new AbortController();
    this.isDisplaced = false;
    document.addEventListener("visibilitychange", () => {
      if (this.isDisplaced) return;
      if (document.hidden) this.stopFor("hidden");
      else this.start();
    });
    addEventListener("orientationchange", () => video.srcObject && this.tell("turned"));
  }

  async start() {
    this.stop();
    this.running = new AbortController();
    this.isDisplaced = false;
    const { signal } = this.running;
    this.show("starting");
    try {
      const track = await openTheLens();
      if (signal.aborted) return track.stop();
      await this.play(track, signal);
    } catch (error) {
      if (!signal.aborted)
        this.stopFor(/** @type {Error} */ (error).name === "NotAllowedError" ? "refused" : "unavailable");
    }
  }

  /**
   * @param {MediaStreamTrack} track
   * @param {AbortSignal} signal
   */
  async play(track, signal) {
    signal.addEventListener("abort", () => track.stop());
    track.onended = () => this.stopFor("interrupted");
    track.onmute = () => document.hidden || this.tell("interrupted"); // It comes back by itself after a call.
    this.video.srcObject = new MediaStream([track]);
    await this.video.play();
    track.onunmute = () => this.video.play();
    stayAwake(true, "camera");
    const isLive = () => !track.muted;
    sendFrames(this.video, sender, signal, isLive, (answer) => isLive() && this.heed(answer));
  }

  /** @param {import("./frames.js").Answer} answer */
  heed({ status, error, isWeak }) {
    if (status === 401) return location.reload(); // Signed out: the server now sends the page for joining.
    if (status === 409) {
      this.standDown(); // Or it would take over, from wherever it lies, at the other's first hiccup.
      return this.show("displaced", error);
    }
    this.show(status === 200 ? (isWeak ? "weak" : "sending") : error ? "rejected" : "offline", error);
  }

  /** @param {News} news */
  tell(news) {
    this.show(news);
    const [headers, body] = [{ "Content-Type": "application/json" }, JSON.stringify({ sender, news })];
    fetch("/phone/news", { method: "POST", headers, body, keepalive: true }).catch(() => {}); // Silence tells too.
  }

  /** @param {News} news */
  stopFor(news) {
    this.stop();
    this.tell(news);
  }

  /** Stops until it is started on purpose. */
  standDown() {
    this.stop();
    this.isDisplaced = true;
  }

  async takeOver() {
    if (await ask("/phone/take-over", { sender })) this.start();
  }

  stop() {
    this.running.abort();
    this.video.srcObject = null;
    stayAwake(false, "camera");
  }
}
