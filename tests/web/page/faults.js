// What is wrong with the layout of the page as it stands.
(isTablet) => {
  const front = [...document.querySelectorAll("dialog[open]")].pop() ?? document.body;
  const all = (selector) => [...front.querySelectorAll(selector)].filter((thing) => thing.checkVisibility());
  const box = (thing) => thing.getBoundingClientRect();
  const name = (thing) => `${thing.id || thing.classList[0] || thing.tagName} “${thing.textContent.slice(0, 16)}”`;
  const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  const within = (a, b) => a.left > b.left - 1 && a.right < b.right + 1 && a.top > b.top - 1 && a.bottom < b.bottom + 1;
  const isPinned = (thing) => thing.matches("section") && getComputedStyle(thing).position === "sticky"; // The rest scrolls under it.
  const faults = [];

  const root = document.documentElement;
  for (const area of [root, ...all("#controls, #calls, .lines, #hand, #stage"), ...(front.open ? [front] : [])]) {
    if (area.scrollWidth > area.clientWidth) faults.push(`${name(area)} scrolls sideways`);
  }
  if (isTablet && all("#game").length) {
    for (const area of [root, ...all("#controls")]) {
      if (area.scrollHeight > area.clientHeight + 1) faults.push(`${name(area)} scrolls`);
    }
  }
  for (const control of all("button, a, input, select, summary")) {
    const { width, height } = box(control);
    if (Math.min(width, height) < 47.5) faults.push(`${name(control)} is ${width} by ${height}`);
  }
  const groups = [
    "#game > section",
    ".seat, .centre > *, .pot, .the-box",
    ".lane > *",
    "#hand > *",
    ".legend > *, .in-hand, .news > *",
    "#controls :is(button, input, summary)",
    ".bar > *",
    ".victory > *",
    "#turn :is(h2, p, .aside, .portrait)",
  ];
  for (const things of groups.map(all)) {
    things.forEach((one, place) => {
      for (const other of things.slice(place + 1)) {
        if (overlap(box(one), box(other)) && ![one, other].some(isPinned)) faults.push(`${name(one)} overlaps ${name(other)}`);
      }
    });
  }
  for (const thing of all("#stage :is([data-seat], table, button, .stake, .pot > *, .name, .score, .note, .victory > *), #hand :is(.die, .legend > *, .news > *), #turn :is(h2, p, .aside), #controls button")) {
    if (!within(box(thing), box(thing.parentElement.closest(".field, .seat, .lane, section")))) faults.push(`${name(thing)} sticks out`);
  }
  for (const text of all("#stage :is(td, th, .score, .note), .name, .pill, .risk, .bar h1, .box strong, #controls button, #turn :is(h2, p)")) {
    if (text.scrollWidth > text.clientWidth + 1) faults.push(`${name(text)} is cut`);
  }
  return faults;
}
