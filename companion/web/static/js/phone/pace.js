// How large the frames are, and how often they go, for the Wi-Fi that there is.

export const FRAME_MS = 1000 / 15;
const BYTES_A_MS = 680; // With the headers, under 6 Mbit/s.
const SLOW_MS = 2 * FRAME_MS;
const JUDGED_AFTER_MS = 1000;
const HOLD_SECONDS = 60; // Or it would swing between two steps, and lose frames on the larger.
const STEPS = [
  { pixels: 960 * 720, quality: 0.8 },
  { pixels: 960 * 720, quality: 0.7 },
  { pixels: 960 * 720, quality: 0.55 },
  { pixels: 800 * 600, quality: 0.55 },
  { pixels: 640 * 480, quality: 0.55 },
];

/** @param {number[]} values */
const median = (values) => values.sort((a, b) => a - b)[Math.floor(values.length / 2)];

export class Pace {
  constructor() {
    this.level = 0;
    this.hasGrown = false;
    this.secondsToHold = 0;
    /** @type {{ bytes: number, ms: number }[]} */
    this.sent = [];
  }

  get step() {
    return STEPS[this.level];
  }

  get isWeak() {
    return this.level === STEPS.length - 1;
  }

  /**
   * Returns how long after this frame the next is due.
   * @param {number} bytes
   * @param {number} ms How long it and its answer were on their way.
   */
  note(bytes, ms) {
    this.sent.push({ bytes, ms });
    const spent = this.sent.reduce((sum, frame) => sum + Math.max(frame.ms, FRAME_MS), 0);
    if (spent >= JUDGED_AFTER_MS && this.sent.length > 2) this.judge();
    return Math.max(FRAME_MS, bytes / BYTES_A_MS);
  }

  judge() {
    const share = median(this.sent.map(({ bytes }) => bytes)) / (BYTES_A_MS * FRAME_MS);
    const ms = median(this.sent.map((frame) => frame.ms));
    this.sent = [];
    this.secondsToHold -= JUDGED_AFTER_MS / 1000;
    if (share > 1 || ms > SLOW_MS) this.sendSmaller();
    else if (share < 0.65 && ms < FRAME_MS) this.sendLarger();
  }

  sendSmaller() {
    if (this.hasGrown) this.secondsToHold = HOLD_SECONDS;
    this.hasGrown = false;
    if (!this.isWeak) this.level += 1;
  }

  sendLarger() {
    if (this.level === 0 || this.secondsToHold > 0) return;
    this.hasGrown = true;
    this.level -= 1;
  }
}
