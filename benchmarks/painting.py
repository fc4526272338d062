"""How soon a slow tablet paints a move: `.venv/bin/python -m benchmarks.painting`."""

import tempfile
from itertools import chain
from pathlib import Path
from random import Random
from statistics import median, quantiles

from playwright.sync_api import sync_playwright

from benchmarks import first_release
from companion.games import find_game
from companion.referee.referee import Referee
from tests.rig import COMMAND, chromium, fetch, server_process

SLOWER = 6
MOVES = 60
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


def times_to_paint(browser, port, game, options):
    referee, chance = Referee(find_game(game).set_up(PLAYERS, options)), Random(1)
    _, table = fetch(port, "/api/games", {"game": game, "players": PLAYERS, "options": options})
    with browser.new_page(viewport={"width": 1024, "height": 768}) as page:
        page.add_init_script(TIME_PAINTING)
        page.goto(f"http://127.0.0.1:{port}")
        page.click("#turn")  # So that the sounds are played too.
        page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWER})
        page.wait_for_timeout(PAUSE_MS)
        page.evaluate("painted.length = 0")
        while referee.prompt and len(referee.calls) < MOVES:
            referee.play(move := referee.prompt.sample(chance))
            _, table = fetch(port, "/api/moves", {"move": str(move), "version": table["version"]})
            page.wait_for_timeout(PAUSE_MS)
        return page.evaluate("painted")


with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
    first_release.unpack(source := Path(scratch, "source"))
    browser = playwright.chromium.launch(executable_path=chromium())
    for release, command in {"now": COMMAND, first_release.COMMIT: first_release.command_in(source)}.items():
        with server_process(Path(scratch, release), command) as server:
            times = {
                game: times_to_paint(browser, server.port, game, options) for game, options in GAMES.items()
            }
        times["all"] = list(chain(*times.values()))
        for game, each in times.items():
            middle, slow = median(each), quantiles(each, n=20)[-1]
            print(f"{release:8} {game:8} {len(each):3} moves: median {middle:3.0f} ms, 95% {slow:3.0f} ms")
