// Tells the server the date, since a Pi has no clock to trust and this device has.
const HOUR_MS = 3_600_000;

function tell() {
  const now = new Date();
  const day = new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS.
  document.cookie = `today=${day}; path=/; max-age=${400 * 24 * 3600}; samesite=lax`;
}

tell();
setInterval(tell, HOUR_MS);
document.addEventListener("visibilitychange", tell);
