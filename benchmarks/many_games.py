"""Speed with 10,000 stored games, beside 100: `.venv/bin/python -m benchmarks.many_games`."""

import shutil
import tempfile
import time
from collections import defaultdict
from contextlib import closing
from itertools import cycle, islice
from pathlib import Path
from random import Random
from statistics import median

from companion.games import all_games
from companion.store.backups import backups_in
from companion.store.database import DATABASE
from companion.store.store import Store
from companion.table.game.live import LiveTable
from tests.rig import fetch, random_game, server_process, start_pig

SIZES = (100, 10_000)
ROUNDS = 7
REPEATS = 30


def fill(folder, size, games):
    with closing(Store(folder)) as store:
        for game in islice(cycle(games), size - 1):
            store.add_to_history(*game)
        start_pig(LiveTable(store))


def timed(times, port, path, body=None):
    started = time.perf_counter()
    status, answer = fetch(port, path, body)
    times.append(time.perf_counter() - started)
    assert status == 200, answer
    return answer


def play_and_browse(port, moves, pages):
    table = fetch(port, "/api/table")[1]
    for _ in range(REPEATS):
        table = timed(moves, port, "/api/moves", {"move": "roll 1", "version": table["version"]})
        timed(pages, port, "/history")


def measure(folder, times):
    """Every start is followed by a check and a backup in the background, so both phases are timed."""
    shutil.rmtree(folder / "backups", ignore_errors=True)
    started = time.perf_counter()
    with server_process(folder) as server:
        fetch(server.port, "/api/table")
        times["start-up"].append(time.perf_counter() - started)
        play_and_browse(server.port, times["a move, at once"], times["history, at once"])
        while not backups_in(folder):
            time.sleep(0.05)
        times["(backup done, at the latest)"].append(time.perf_counter() - started)
        play_and_browse(server.port, times["a move, later"], times["history, later"])


with tempfile.TemporaryDirectory() as scratch:
    games = [random_game(game, Random(1)) for game in all_games().values()]
    folders = {size: Path(scratch, str(size)) for size in SIZES}
    times = {size: defaultdict(list) for size in SIZES}
    for size, folder in folders.items():
        fill(folder, size, games)
        print(f"{size} games: {(folder / DATABASE).stat().st_size / 1e6:.0f} MB", flush=True)
    for _ in range(ROUNDS):  # In turns, so that other work on the machine slows both alike.
        for size, folder in folders.items():
            measure(folder, times[size])
for what in times[SIZES[0]]:
    few, many = (1000 * median(times[size][what]) for size in SIZES)
    print(f"{what:30} {few:8.1f} ms {many:8.1f} ms {many / few:6.2f} times")
