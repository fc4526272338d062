"""The copy of 10,000 games, downloaded and restored: `.venv/bin/python -m benchmarks.large_copy`."""

import base64
import re
import shutil
import tempfile
import time
from contextlib import closing, contextmanager
from itertools import cycle, islice
from pathlib import Path
from random import Random
from urllib.request import urlopen

from companion.games import all_games
from companion.store.database import DATABASE
from companion.store.store import Store
from tests.rig import fetch, random_game, server_process

GAMES = 10_000


def most_memory(server):
    return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{server.pid}/status").read_text())[1]) / 1000


@contextmanager
def measured(what, folder):
    with server_process(folder) as server:
        before, started = most_memory(server), time.perf_counter()
        yield server.port
        seconds = time.perf_counter() - started
        print(f"{what}: {seconds:.0f} s, peak memory from {before:.0f} to {most_memory(server):.0f} MB")


def restore(port, copy):
    _, begun = fetch(port, "/copy/begin", {"size": copy.stat().st_size})
    with copy.open("rb") as file:
        for at in range(0, copy.stat().st_size, begun["piece"]):
            content = base64.b64encode(file.read(begun["piece"])).decode()
            fetch(port, "/copy/pieces", {"ticket": begun["ticket"], "at": at, "content": content})
    status, answer = fetch(port, "/copy/restore", {"ticket": begun["ticket"]})
    assert status == 200, answer


with tempfile.TemporaryDirectory() as scratch:
    old, new, copy = (Path(scratch, name) for name in ("old", "new", "copy.zip"))
    with closing(Store(old)) as store:
        for game in islice(cycle([random_game(game, Random(1)) for game in all_games().values()]), GAMES):
            store.add_to_history(*game)
        totals = store.totals()
    with measured("download", old) as port, copy.open("wb") as file:
        shutil.copyfileobj(urlopen(f"http://127.0.0.1:{port}/copy/download"), file)
    print(f"database {(old / DATABASE).stat().st_size / 1e6:.0f} MB, copy {copy.stat().st_size / 1e6:.0f} MB")
    with measured("restore", new) as port:
        restore(port, copy)
    with closing(Store(new)) as store:
        assert (store.totals(), max(store.games())) == (totals, GAMES)
