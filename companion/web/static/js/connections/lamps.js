// Choosing the MQTT broker, and showing how the connection goes.
import { byId } from "../dom.js";
import { ask, request } from "../requests.js";

const POLL_MS = 1000;

/** @param {Event} event */
async function connect(event) {
  event.preventDefault();
  const login = Object.fromEntries(new FormData(/** @type {HTMLFormElement} */ (event.target)));
  const typed = String(login.address).trim();
  const address = typed.includes("://") ? typed : `mqtt://${typed}`;
  if (await ask("/connections/broker", { ...login, address })) location.reload();
}

async function disconnect() {
  if (await ask("/connections/no-broker", {})) location.reload();
}

/** @param {HTMLElement} line */
async function follow(line) {
  const { news, is_a_trouble: isATrouble, error } = await request("/connections/broker");
  if (line.textContent !== (error ?? news)) line.textContent = error ?? news;
  line.classList.toggle("refused", Boolean(error || isATrouble));
  setTimeout(follow, POLL_MS, line);
}

byId("broker")?.addEventListener("submit", connect);
byId("no-broker")?.addEventListener("click", disconnect);
const line = byId("news");
if (line) follow(line);
