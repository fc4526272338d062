"""Films sent by the phone's page, beside the same films sent by their scorer.

    .venv/bin/python -m benchmarks.phone ../shared/physical-table/score.py FILM.zip...

Each film plays in real time to Chromium's camera, and the scorer judges what the page is answered.
"""

import json
import runpy
import sys
import time
from base64 import b64encode
from collections import Counter
from pathlib import Path
from zipfile import ZipFile

from playwright.sync_api import sync_playwright

from tests.rig import chromium
from tests.web.page.test_phone import CANVAS_CAMERA

OVERHEAD = 1000  # Bytes a frame for headers, and
PACKETS = 1.05  # the share that TLS, TCP and IP add.
LISTEN = """
window.sent = [];
const realFetch = fetch;
window.fetch = async (path, options) => {
  const response = await realFetch(path, options);
  if (!path.startsWith("/api/frames")) return response;
  sent.push({ bytes: options.body.size, ...(await response.clone().json()) });
  return response;
};"""

scorer = runpy.run_path(sys.argv[1])


class ByPhone(scorer["Viewing"]):
    def __init__(self, reel, fps, server, page):
        super().__init__(reel, fps, server, print)
        self._page, self._due = page, 0
        self.sizes, self.seconds = [], 0

    def _show(self, frame):
        jpeg, now = b64encode(self._reel.read(f"{frame:06}.jpg")).decode(), time.monotonic()
        time.sleep(max(0, self._due - now))
        self._due = max(self._due, now - 0.5) + 1 / self._fps
        answers = self._page.evaluate("jpeg => (showToTheCamera(jpeg), sent.splice(0))", jpeg)
        self.seconds += time.monotonic() - now
        for self._answer in answers:
            self._server.version = max(self._server.version, self._answer["version"])
            self.sizes.append((int(self.seconds), PACKETS * (self._answer["bytes"] + OVERHEAD)))
        return [scorer["tidy"](move) for answer in answers for move in answer["moves"]]


def by_phone(film, browser):
    with (
        ZipFile(film) as reel,
        scorer["serving"]((labels := json.loads(reel.read("labels.json")))["start"]) as server,
        browser.new_page(viewport={"width": 390, "height": 844}) as page,
    ):
        page.add_init_script(CANVAS_CAMERA + LISTEN)
        page.goto(f"http://127.0.0.1:{server._connection.port}/phone", wait_until="domcontentloaded")
        page.evaluate("jpeg => showToTheCamera(jpeg)", b64encode(reel.read("000000.jpg")).decode())
        page.wait_for_function("() => sent.length > 5 && sent.splice(0)")
        viewing = ByPhone(reel, labels["fps"], server, page)
        for throw in labels["throws"]:
            viewing.judge(throw)
    return viewing


def traffic(viewing):
    by_second = Counter()
    for second, size in viewing.sizes:
        by_second[second] += size * 8 / 1e6
    return (
        f"{len(viewing.sizes) / viewing.seconds:.1f} frames a second, "
        f"{by_second.total() / viewing.seconds:.1f} Mbit/s, at most {max(by_second.values()):.1f}"
    )


films, tally, delays = list(map(Path, sys.argv[2:])), Counter(), []
with sync_playwright() as playwright:
    browser = playwright.chromium.launch(executable_path=chromium())
    for film in films:
        viewing = by_phone(film, browser)
        print(film.stem, dict(viewing.tally), traffic(viewing), flush=True)
        tally, delays = tally + viewing.tally, delays + viewing.delays
print("by the phone's page:", scorer["summary"](tally, delays))
print("baseline, by the scorer:", scorer["score"](films))
