"""How soon a move reaches twenty open pages, and what the play page weighs.

.venv/bin/python -m benchmarks.page
"""

import json
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from urllib.request import Request, urlopen

from playwright.sync_api import sync_playwright

from tests.rig import chromium

MOVES = 50
THROW = "roll 4 1 1"  # A chip goes round and none is lost, so the game never ends.
# Pages that draw take the processor from those that are still to hear, which tablets would not.
RUNS = [
    ("20 pages that only listen", 20, False),
    ("20 pages that draw", 20, True),
    ("baseline, 1 page", 1, True),
]
NOTE_ARRIVALS = """
localStorage.chances = "hidden";
window.arrivals = {};
window.EventSource = class extends EventSource {
  constructor(address) {
    super(address);
    this.addEventListener("message", ({ data }) => (arrivals[JSON.parse(data).version] = Date.now()));
    for (const kind of ["message", "live"]) {
      this.addEventListener(kind, (event) => window.drawing === false && event.stopImmediatePropagation());
    }
  }
};
// A page that is told nothing would take itself for offline, and reconnect.
window.stopDrawing = () => {
  window.drawing = false;
  for (let timer = setTimeout(() => {}); timer > 0; timer--) clearTimeout(timer);
};
"""


@contextmanager
def server():
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder:
        serve = ["serve", "--camera=none", "--host=127.0.0.1", f"--port={port}", f"--data-dir={folder}"]
        with subprocess.Popen([sys.executable, "-m", "companion", *serve], stdout=subprocess.PIPE) as process:
            process.stdout.readline()
            try:
                yield f"http://127.0.0.1:{port}"
            finally:
                process.terminate()


def post(address, body):
    with urlopen(Request(address, json.dumps(body).encode(), {"Content-Type": "application/json"})) as answer:
        return json.load(answer)


def start_a_game(address):
    return post(
        f"{address}/api/games", {"game": "lcr", "players": ["Ann", "Bo", "Cy", "Di"], "options": {"chips": 5}}
    )


def delays(browser, address, count, drawing):
    """Milliseconds from sending each move to each page's script having the new table."""
    table = start_a_game(address)
    pages = [browser.new_page(reduced_motion="reduce") for _ in range(count)]
    for page in pages:
        page.add_init_script(NOTE_ARRIVALS)
        page.goto(address)
        page.wait_for_selector(".pad")
        if not drawing:
            page.evaluate("stopDrawing()")
    time.sleep(count / 2)  # Chromium is busy for a while after it has opened a page.
    sent = {}
    for _ in range(MOVES):
        time.sleep(0.6)
        now = time.time() * 1000
        table = post(f"{address}/api/moves", {"move": THROW, "version": table["version"]})
        sent[str(table["version"])] = now
    time.sleep(1)
    arrivals = [page.evaluate("arrivals") for page in pages]
    for page in pages:
        page.close()
    return [arrived[version] - when for arrived in arrivals for version, when in sent.items()]


def weight(browser, address, locale):
    """Bytes over the wire with an empty cache, headers and the first table included."""
    start_a_game(address)
    page = browser.new_page(locale=locale)
    requests = []
    page.on("requestfinished", lambda request: requests.append(request))
    page.goto(address)
    page.wait_for_selector(".pad")
    page.wait_for_timeout(500)
    sizes = [request.sizes() for request in requests]
    page.close()
    with urlopen(f"{address}/api/table") as table:
        return len(table.read()) + sum(
            size["responseBodySize"] + size["responseHeadersSize"] for size in sizes
        )


def main():
    with server() as address, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium())
        for locale in ("en", "sv"):
            print(f"the play page in {locale}: {weight(browser, address, locale) / 1000:.0f} KB")
        for label, count, drawing in RUNS:
            measured = delays(browser, address, count, drawing)
            median, p95 = statistics.median(measured), statistics.quantiles(measured, n=20)[-1]
            print(f"{label}: median {median:.0f} ms, 95th percentile {p95:.0f} ms")


if __name__ == "__main__":
    main()
