import assert from "node:assert/strict";
import test from "node:test";
import { lacksInScript } from "./scripts.js";
import { lacksInStyles } from "./styles.js";

const SCRIPTS = [
  "AbortSignal.timeout(1)",
  "dice.at(-1)",
  "dice?.findLast(Boolean)",
  "[...dice].toSorted()",
  "structuredClone(dice)",
  "window.structuredClone(dice)",
  "new BroadcastChannel('dice')",
  "Object.hasOwn(dice, 'a')",
  "Promise.withResolvers()",
  "crypto.randomUUID()",
  "navigator.wakeLock",
  "dialog.showModal()",
  "form.requestSubmit()",
  "main.inert = true",
  "row.style.aspectRatio = 1",
  "class Die { face = 1 }",
  "class Die { #roll() {} }",
  "await dice",
  "/(?<=a)b/",
  "new RegExp('(?<!a)b')",
  "/a/v",
  "find('li:has(b)')",
  "size + 'cqw'",
];
const STYLES = [
  "a { aspect-ratio: 1 }",
  "a { inset: 0 }",
  "a { rotate: 1deg }",
  "a { padding-inline: 0 }",
  "a { height: calc(100dvh - 1px) }",
  "a { --side: 1cqmin }",
  "a { color: color-mix(in srgb, red, blue) }",
  "a { color: oklch(0 0 0) }",
  "a { overflow: clip }",
  "a { display: flex; justify-content: start }",
  "a:has(b) {}",
  "a:not(:focus-visible) {}",
  "a::backdrop {}",
  "a { & b { top: 0 } }",
  "a { b { top: 0 } }",
  "@container (min-width: 1px) {}",
  "@layer a {}",
  "@media (width > 1px) {}",
  "@media print { a { inset: 0 } }",
];

for (const source of SCRIPTS) test(source, () => assert.notDeepEqual(lacksInScript(source), []));
for (const source of STYLES) test(source, () => assert.notDeepEqual(lacksInStyles(source), []));

test("what Safari 14 has is let through", () => {
  assert.deepEqual(lacksInScript("a ??= b?.replaceChildren(...Object.entries(c).flat(1_000))"), []);
  assert.deepEqual(lacksInScript("URL.createObjectURL(response.json())"), []);
  assert.deepEqual(lacksInStyles("a { display: grid; align-content: start }"), []);
  assert.deepEqual(lacksInScript("const scheduler = 1; scheduler + 1"), []);
  assert.deepEqual(lacksInStyles(":is(a, b) { top: min(1vh, 1px) } @supports (inset: 0) { a { inset: 0 } }"), []);
});

test("the notice for older browsers is held to ES5", () => assert.notDeepEqual(lacksInScript("let a = 1", 5), []));
