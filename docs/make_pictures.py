"""Makes the manual's pictures and the sample sheet: `.venv/bin/python docs/make_pictures.py`."""

import shutil
import tempfile
from io import BytesIO
from pathlib import Path
from random import Random

import cv2
from PIL import Image
from playwright.sync_api import sync_playwright

from companion.cameras.simulated import SimulatedTable
from companion.games import find_game
from companion.referee.moves import Keep, Roll
from companion.resources import TRAINING_DATA
from companion.robots.cache import load_or_solve
from companion.robots.strategy import strategy_for
from companion.store.records import Source
from companion.table.advice import robots
from companion.table.game.company import company_for
from companion.table.services import opened
from companion.training.fitting import scene_of
from companion.training.recipe import load_recipe
from companion.web.server import serving

HERE = Path(__file__).parent
PLAYERS = ["Åsa", "Bo", "Farmor", "Nils", "Tove"]
GOOD_ENOUGH = {"yatzy": 20, "farkle": 350}
FILM_MS, FRAME_MS = 1800, 50


def sample_sheet():
    tiles = [cv2.resize(scene_of(load_recipe(), number).picture, (200, 200)) for number in range(24)]
    sheet = cv2.vconcat([cv2.hconcat(tiles[row::4]) for row in range(4)])
    cv2.imwrite(str(TRAINING_DATA / "samples.jpg"), sheet, [cv2.IMWRITE_JPEG_QUALITY, 80])


def sensible_move(match, rng):
    """Goes for many alike and the richest box, and stops at a good sum."""
    prompt = match.prompt
    best = max(
        prompt.choices,
        key=lambda choice: (choice.worth or 0) - 15 * (str(choice.move) == "pick chance"),
        default=None,
    )
    if prompt.throwing:
        return prompt.throwing.sample(rng)
    if not prompt.keeping or (best and best.worth >= GOOD_ENOUGH[match.setup.game.id]):
        return best.move
    if prompt.risk:
        return Keep(max(prompt.keeping.keeps, key=len))
    hand = prompt.keeping.showing
    commonest = max(sorted(hand, reverse=True), key=hand.count)
    alike = Keep((commonest,) * hand.count(commonest))
    return alike if prompt.allows(alike) else best.move


def in_roboto(route):
    """As on an Android tablet."""
    route.fulfill(content_type="text/css", body=route.fetch().text() + ":root { --display: Roboto; }")


def shoot(page, name):
    page.wait_for_timeout(2500)
    page.screenshot(path=HERE / f"{name}.jpg", quality=82)


def throw(page, table, camera, faces):
    page.wait_for_timeout(2000)
    moves = len(table.match.moves)
    camera.throw(len(faces), faces)
    while len(table.match.moves) == moves:
        page.wait_for_timeout(100)


def film(page, name, act):
    """The page's animations are held, and stepped through, so that no frame is missed."""
    frames = [page.screenshot()]
    page.emulate_media(reduced_motion="no-preference")
    session = page.context.new_cdp_session(page)
    session.send("Animation.enable")
    session.send("Animation.setPlaybackRate", {"playbackRate": 0})
    act()
    page.wait_for_timeout(1000)
    for ms in range(0, FILM_MS, FRAME_MS):
        page.evaluate("ms => document.getAnimations().forEach((each) => (each.currentTime = ms))", ms)
        frames.append(page.screenshot())
    session.send("Animation.setPlaybackRate", {"playbackRate": 1})
    page.emulate_media(reduced_motion="reduce")
    first, *rest = (Image.open(BytesIO(frame)) for frame in frames)
    durations = [1200, *[FRAME_MS] * (len(rest) - 1), 2500]
    first.save(HERE / f"{name}.webp", save_all=True, append_images=rest, duration=durations, quality=70)


def screenshots(page, table, camera):
    shoot(page, "library")
    table.start(find_game("lcr").set_up(PLAYERS), simulated=True)
    for faces in ([4, 1, 2], [5, 6, 3], [1, 3, 2]):
        throw(page, table, camera, faces)
    page.wait_for_timeout(1500)
    film(page, "throw", lambda: throw(page, table, camera, [4, 5, 6]))
    throw(page, table, camera, [6, 5, 2])
    shoot(page, "table")
    for game, moves, faces in (("yatzy", 188, [6, 3, 3, 3, 6]), ("farkle", 108, [5, 1, 4, 4, 4, 6])):
        table.start(find_game(game).set_up(PLAYERS[:4]), simulated=True)
        rng = Random(2)
        while len(table.match.moves) < moves or getattr(table.match.prompt.throwing, "count", 0) != len(
            faces
        ):
            table.play(sensible_move(table.match, rng), table.version)
        throw(page, table, camera, faces)
        shoot(page, game)


def a_win(page, table):
    """The second of two games, so that it may bring a record."""
    for seed in (5, 8):
        table.start(find_game("yatzy").set_up(PLAYERS[:3]))
        rng = Random(seed)
        while table.match.prompt:
            table.play(sensible_move(table.match, rng), table.version)
    shoot(page, "win")


def with_robots(page, table, camera, folder):
    robots.PACE_SECONDS = 600  # Their dice are chosen here.
    lcr = find_game("lcr").set_up(["Åsa", "Bip", "Zap"])
    table.start(lcr, simulated=True, company=company_for(lcr, {"Bip": "easy", "Zap": "best"}))
    throw(page, table, camera, [4, 1, 2])
    table.play(Roll((6, 5, 2)), table.version, Source.ROBOT)
    shoot(page, "robots")
    yatzy = find_game("yatzy").set_up(["Åsa", "Bip"])
    load_or_solve(strategy_for(yatzy), folder)
    table.start(yatzy, simulated=True, company=company_for(yatzy, {"Bip": "good"}, coached=["Åsa"]))
    throw(page, table, camera, [5, 2, 5, 2, 5])
    page.click("#hint")
    page.wait_for_selector(".advice b", timeout=120_000)
    shoot(page, "hint")


if __name__ == "__main__":
    sample_sheet()
    camera = SimulatedTable(seed=1)
    with (
        tempfile.TemporaryDirectory() as folder,
        opened(Path(folder), {"sim": camera}) as services,
        serving(services, "127.0.0.1", 0) as port,
        sync_playwright() as playwright,
    ):
        program = shutil.which("chromium-headless-shell") or shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=program)
        page = browser.new_page(viewport={"width": 1024, "height": 768}, reduced_motion="reduce")
        page.route("**/base.css", in_roboto)
        page.goto(f"http://127.0.0.1:{port}")
        screenshots(page, services.table, camera)
        a_win(page, services.table)
        with_robots(page, services.table, camera, Path(folder))
