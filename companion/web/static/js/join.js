// The page that a device sees, at any address, until it has joined.
import { byId } from "./dom.js";
import { request } from "./requests.js";

const PIN_DIGITS = 6;

const pin = byId("pin");
const typed = () => pin.value.replace(/\D/g, "");

async function join(code) {
  const { error } = await request("/join", { code });
  if (!error) return location.replace({ "/join": "/", "/keeper": "/?keeper" }[location.pathname] ?? location.pathname);
  byId("refusal").textContent = error;
  pin.value = "";
}

function joinByQrCode() {
  if (location.hash) join(location.hash.slice(1));
}

pin.addEventListener("input", () => typed().length === PIN_DIGITS && join(typed()));
byId("join").addEventListener("submit", (event) => {
  event.preventDefault();
  if (typed().length !== PIN_DIGITS) join(typed()); // A whole PIN is already on its way.
});
addEventListener("hashchange", joinByQrCode);
joinByQrCode();
