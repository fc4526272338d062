// Fetches the stand-ins that this browser needs. A new one needs none.

function hasFlexGaps() {
  const probe = document.createElement("div");
  probe.style.cssText = "position: absolute; display: flex; flex-direction: column; gap: 1px";
  probe.append(document.createElement("div"), document.createElement("div"));
  document.body.append(probe);
  const height = probe.offsetHeight;
  probe.remove();
  return height > 0;
}

if (!CSS.supports("height", "1dvh")) import("./units.js");
if (!hasFlexGaps()) import("./gaps.js");
