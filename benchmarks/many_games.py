"""Speed with 10,000 stored games, beside none: `.venv/bin/python -m benchmarks.many_games`."""

import tempfile
import time
from contextlib import closing
from itertools import cycle, islice
from pathlib import Path
from random import Random
from statistics import median

from companion.games import all_games
from companion.store.backups import backups_in
from companion.store.database import DATABASE
from companion.store.store import Store
from tests.rig import fetch, random_game, server_process

REPEATS = 150


def fill(folder, count):
    with closing(Store(folder)) as store:
        for game in islice(cycle([random_game(game, Random(1)) for game in all_games().values()]), count):
            store.add_to_history(*game)


def milliseconds(port, path, body=None):
    started = time.perf_counter()
    status, answer = fetch(port, path, body)
    assert status == 200, answer
    return 1000 * (time.perf_counter() - started)


def move(port):
    return milliseconds(
        port, "/api/moves", {"move": "roll 1", "version": fetch(port, "/api/table")[1]["version"]}
    )


def measure(folder):
    """Yields each figure. The moves are made while the first backup runs, if that takes long enough."""
    yield f"{(folder / DATABASE).stat().st_size / 1e6:.0f} MB"
    started = time.perf_counter()
    with server_process(folder) as server:
        fetch(server.port, "/api/games", {"game": "pig", "players": ["Ann", "Bo"]})
        yield f"start-up {time.perf_counter() - started:.2f} s"
        yield f"a move {median(move(server.port) for _ in range(REPEATS)):.1f} ms"
        yield f"History {median(milliseconds(server.port, '/history') for _ in range(REPEATS)):.1f} ms"
        while not backups_in(folder):
            time.sleep(0.05)
        yield f"first backup after {time.perf_counter() - started:.0f} s"


for games in (10_000, 0):
    with tempfile.TemporaryDirectory() as scratch:
        fill(Path(scratch), games)
        print(f"{games} games:", ", ".join(measure(Path(scratch))))
