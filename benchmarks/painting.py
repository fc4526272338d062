"""How soon a slow tablet paints a move: `.venv/bin/python -m benchmarks.painting`."""

import tempfile
from itertools import chain
from random import Random
from statistics import median, quantiles

from playwright.sync_api import sync_playwright

from companion.games import find_game
from companion.referee.referee import Referee
from tests.rig import chromium, fetch, server_process

SLOWER = {"a slow tablet": 6, "baseline: not slowed": 1}
MOVES = 25
PAUSE_MS = 1500  # Faster than any family, so the last move's chips are often still in the air.
PLAYERS = ["Åsa", "Bo", "Farmor", "Nils"]
GAMES = {"lcr": {"chips": 5}, "yatzy": {}, "farkle": {}, "abyss-1": {}}

# It listens before the page does. A message posted in a frame arrives once the frame is painted.
# The page draws its log, and starts its sounds and flying chips, only after that frame.
TIME_PAINTING = """
localStorage.chances = "hidden";
window.painted = [];
window.EventSource = class extends EventSource {
  constructor(address) {
    super(address);
    this.addEventListener("message", ({ timeStamp }) => requestAnimationFrame(() => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => painted.push(performance.now() - timeStamp);
      port2.postMessage(null);
    }));
  }
};
"""


def times_to_paint(browser, port, game, options, slower):
    referee, rng = Referee(find_game(game).set_up(PLAYERS, options)), Random(1)
    _, table = fetch(port, "/api/games", {"game": game, "players": PLAYERS, "options": options})
    with browser.new_page(viewport={"width": 1024, "height": 768}) as page:
        page.add_init_script(TIME_PAINTING)
        page.goto(f"http://127.0.0.1:{port}")
        page.click("#turn")  # So that the sounds are played too.
        page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": slower})
        page.wait_for_timeout(PAUSE_MS)
        page.evaluate("painted.length = 0")
        while referee.prompt and len(referee.calls) < MOVES:
            referee.play(move := referee.prompt.sample(rng))
            _, table = fetch(port, "/api/moves", {"move": str(move), "version": table["version"]})
            page.wait_for_timeout(PAUSE_MS)
        return page.evaluate("painted")


with (
    tempfile.TemporaryDirectory() as folder,
    server_process(folder) as server,
    sync_playwright() as playwright,
):
    browser = playwright.chromium.launch(executable_path=chromium())
    for what, slower in SLOWER.items():
        times = list(chain(*(times_to_paint(browser, server.port, *game, slower) for game in GAMES.items())))
        slow = quantiles(times, n=20)[-1]
        print(f"{what}: {len(times)} moves, median {median(times):.0f} ms, 95% {slow:.0f} ms")
