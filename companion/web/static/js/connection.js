// This page's copy of the table, kept fresh, and the way to change it.
import { toast } from "./dialog.js";
import { noteChange, unlessRepeated } from "./controls/repeats.js";
import { request } from "./requests.js";

const SILENCE_MS = 10000; // After sleep a stream can be dead without saying so.
const RETRY_MS = 1500;
const DOUBLE_TAP_MS = 350;

export const now = { table: null, live: null };

const listeners = { table: [], live: [], online: [] };
export const on = (what, listener) => listeners[what].push(listener);
const tell = (what, ...news) => listeners[what].forEach((listener) => listener(...news));

let stream, watchdog;
let changedAt = -Infinity;
let touched = false;

export function connect() {
  disconnect();
  if (document.hidden) return; // A browser has six connections for all its tabs.
  let reconnected = true;
  stream = new EventSource("/page/events");
  stream.onmessage = ({ data }) => {
    receive(JSON.parse(data), reconnected);
    reconnected = false;
  };
  stream.addEventListener("live", ({ data }) => {
    now.live = JSON.parse(data);
    dropAStaleThrow();
    tell("online", true);
    tell("live", now.live);
    retryIn(SILENCE_MS);
  });
  stream.onerror = () => {
    stream.close();
    tell("online", false);
    retryIn(RETRY_MS);
  };
  retryIn(SILENCE_MS);
}

/** Resolves to the server's answer, which has `error` if it was refused. */
export async function attempt(path, body, version = now.table.version) {
  changedAt = performance.now();
  return unlessRepeated(path === "/api/moves" ? body.move : path, async () => {
    const answer = await request(path, { ...body, version });
    if (answer.players) receive(answer, false);
    return answer;
  });
}

export async function change(path, body, version) {
  const { error, cause } = await attempt(path, body, version);
  if (error) toast(cause ?? error);
  return !error;
}

export const play = (move) => change("/api/moves", { move });

function disconnect() {
  stream?.close();
  clearTimeout(watchdog);
}

function retryIn(delay) {
  clearTimeout(watchdog);
  watchdog = setTimeout(() => {
    tell("online", false);
    request("/api/table"); // A stream cannot tell being signed out from being offline.
    connect();
  }, delay);
}

function receive(table, reconnected) {
  const before = now.table;
  // An answer and the stream can overtake each other. Only a restored backup really goes back.
  if (before && (table.version === before.version || (table.version < before.version && !reconnected))) return;
  now.table = table;
  dropAStaleThrow();
  if (before && !reconnected) noteChange(table, before);
  tell("table", table, before, reconnected);
}

// The answer to a tap can come before the camera's news, whose question would then be put to the next player.
function dropAStaleThrow() {
  if (now.live && now.live.camera.seen?.version !== now.table?.version) now.live.camera.seen = null;
}

// The second half of a double tap would land on the next player's controls.
function ignoreDoubleTap(event) {
  const repeated = event.detail > 1 || (touched && event.detail === 1);
  if (repeated && performance.now() - changedAt < DOUBLE_TAP_MS) event.stopPropagation();
}

addEventListener("pointerdown", (event) => (touched = event.pointerType !== "mouse"), true);
addEventListener("click", ignoreDoubleTap, true);
addEventListener("pageshow", (event) => event.persisted && connect());
addEventListener("online", connect);
addEventListener("offline", () => tell("online", false));
document.addEventListener("visibilitychange", connect);
