// Fails if one of the given scripts or styles uses what Safari on iOS 14.0 lacks.
import { readFileSync } from "node:fs";
import { lacksInScript } from "./scripts.js";
import { lacksInStyles } from "./styles.js";

/** Nothing is amiss where these are ignored. */
const POLISH = [/^accent-color$/, /^appearance\b/, /^cursor: /, /^text-wrap\b/, /^user-select$/];
/** Where the page is ready to do without. @type {Record<string, string[]>} */
const EXCUSED = {
  "css/mat.css": ["@page", "size"], // The paper is then turned in the print dialog.
  "js/awake.js": ["navigator.wakeLock", "wakeLock.request"],
  "js/felt/sounds.js": ["audioSession.type"],
  "js/menu/menu.js": [
    ...["document.fullscreenEnabled", "document.fullscreenElement", "document.exitFullscreen"],
    ...[".exitFullscreen()", ".requestFullscreen", ".requestFullscreen()"],
  ],
  "js/older/modal.js": [".showModal()"],
  "js/older/stand-ins.js": ["dvh"],
  "js/phone/frames.js": [".requestVideoFrameCallback()"],
};

/** @param {string} file */
function lacksIn(file) {
  const source = readFileSync(file, "utf8");
  if (file.endsWith(".css")) return lacksInStyles(source);
  return lacksInScript(source, file.endsWith("/too-old.js") ? 5 : 2021);
}

for (const file of process.argv.slice(2)) {
  const excused = EXCUSED[file.replace("companion/web/static/", "")] ?? [];
  for (const { line, name } of lacksIn(file)) {
    if (excused.includes(name) || POLISH.some((pattern) => pattern.test(name))) continue;
    console.error(`${file}:${line}: Safari 14 lacks ${name}`);
    process.exitCode = 1;
  }
}
