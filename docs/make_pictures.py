"""Makes the manual's screenshots and the sample sheet: `.venv/bin/python docs/make_pictures.py`."""

import shutil
import tempfile
from pathlib import Path
from random import Random

import cv2
from playwright.sync_api import sync_playwright

from companion.cameras.simulated import SimulatedTable
from companion.games import find_game
from companion.resources import TRAINING_DATA
from companion.table.services import opened
from companion.training.fitting import scene_of
from companion.training.recipe import load_recipe
from companion.web.server import serving

HERE = Path(__file__).parent
PLAYERS = ["Åsa", "Bo", "Farmor", "Nils", "Tove"]


def sample_sheet():
    tiles = [cv2.resize(scene_of(load_recipe(), number).picture, (200, 200)) for number in range(24)]
    sheet = cv2.vconcat([cv2.hconcat(tiles[row::4]) for row in range(4)])
    cv2.imwrite(str(TRAINING_DATA / "samples.jpg"), sheet, [cv2.IMWRITE_JPEG_QUALITY, 80])


def shoot(page, name):
    page.wait_for_timeout(2500)
    page.screenshot(path=HERE / f"{name}.jpg", quality=82)


def screenshots(page, table, camera):
    shoot(page, "library")
    table.start(find_game("lcr").set_up(PLAYERS), simulated=True)
    for faces in ([4, 1, 2], [5, 6, 3], [6, 5, 2]):
        page.wait_for_timeout(2000)
        moves = len(table.match.moves)
        camera.throw(3, faces)
        while len(table.match.moves) == moves:
            page.wait_for_timeout(100)
    shoot(page, "table")
    for game, moves in (("yatzy", 101), ("abyss-1", 19)):
        table.start(find_game(game).set_up(PLAYERS[:4]), simulated=True)
        chance = Random(2)
        for _ in range(moves):
            table.play(table.match.prompt.sample(chance), table.version)
        shoot(page, game)


if __name__ == "__main__":
    sample_sheet()
    camera = SimulatedTable(seed=1)
    with (
        tempfile.TemporaryDirectory() as folder,
        opened(Path(folder), {"sim": camera}) as services,
        serving(services, "127.0.0.1", 0) as port,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1024, "height": 768}, reduced_motion="reduce")
        page.goto(f"http://127.0.0.1:{port}")
        screenshots(page, services.table, camera)
