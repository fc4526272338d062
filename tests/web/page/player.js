// Plays the game on the page to its end at random, tapping only what a finger could reach. Returns the taps.
async (seed) => {
  const chance = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const anyOf = (things) => things[Math.floor(chance() * things.length)];
  const reachable = (control) => {
    const { x, y, width, height } = control.getBoundingClientRect();
    return control.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  };
  const answers = [];
  const plainFetch = window.fetch;
  window.fetch = (path, options) => {
    const answer = plainFetch(path, options);
    if (options?.body?.includes("version")) answers.push(answer.then((response) => response.clone().json()));
    return answer;
  };
  let taps = 0;
  while (!document.querySelector("#controls .standings")) {
    // An expression tapped at random is never right, so sums are solved aloud.
    const controls = [...document.querySelectorAll("#controls button:enabled, #hand .hold, #stage button.offered, .tile:enabled")].filter(
      (control) => !control.matches(".solving *, .slot, [aria-label=Erase]"),
    );
    const aloud = controls.find((control) => control.dataset.verb === "solve");
    const control = aloud && chance() < 0.7 ? aloud : anyOf(controls); // Giving up makes for long games.
    if (!control || !reachable(control) || ++taps > 20000) throw new Error(`Stuck at ${document.body.innerText}`);
    control.click();
    const { version } = (await answers.pop()) ?? {};
    while (version && Number(document.body.dataset.version) < version) await new Promise((go) => setTimeout(go));
  }
  window.fetch = plainFetch;
  return taps;
}
