"""Speed with 10,000 stored games, beside the first release: `.venv/bin/python -m benchmarks.many_games`.

With `--rename` it also times renaming a player who is in all of them, which is slow.
"""

import shutil
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from benchmarks import first_release
from companion.store.backups import backups_in
from companion.store.database import DATABASE
from companion.store.store import Store
from tests.rig import COMMAND, fetch, server_process

GAMES = 10_000
GAMES_TONIGHT = 10
STARTS = 5
ROUNDS = 2  # Each release is started first once.
REPEATS = 150

FILL = """
import itertools, pathlib, random, sys
from companion.games import all_games
from companion.store.store import Store
from tests.rig import random_game

store = Store(pathlib.Path(sys.argv[1]))
games = [random_game(game, random.Random(1)) for game in all_games().values()]
for game in itertools.islice(itertools.cycle(games), int(sys.argv[2])):
    store.add_to_history(*game)
store.close()
"""


def timed(times, port, path, body=None):
    started = time.perf_counter()
    status, answer = fetch(port, path, body)
    times.append(time.perf_counter() - started)
    assert status == 200, answer
    return answer


def move(port, line, times):
    timed(times, port, "/api/moves", {"move": line, "version": fetch(port, "/api/table")[1]["version"]})


def start_pig(port, *lines):
    fetch(port, "/api/games", {"game": "pig", "players": ["Ann", "Bo"], "options": {"goal": 10}})
    for line in lines:
        move(port, line, [])


def play_and_browse(ports, times, phase):
    """In turns, so that other work on the machine slows both alike."""
    for port in ports.values():
        start_pig(port)
    for _ in range(REPEATS):
        ports = dict(reversed(ports.items()))
        for release, port in ports.items():
            move(port, "roll 1", times[f"a move, {phase}"][release])
            timed(times[f"the history page, {phase}"][release], port, "/history")


def start_up(commands, folders, times):
    for release, command in commands.items():
        started = time.perf_counter()
        with server_process(folders[release], command) as server:
            fetch(server.port, "/api/table")
            times["start-up"][release].append(time.perf_counter() - started)


def measure(commands, folders, times, is_first):
    """Every start is followed by a check and a backup in the background, so both phases are timed."""
    with ExitStack() as servers:
        ports = {}
        for release, command in commands.items():
            shutil.rmtree(folders[release] / "backups", ignore_errors=True)
            ports[release] = servers.enter_context(server_process(folders[release], command)).port
        play_and_browse(ports, times, "at once")
        while not all(map(backups_in, folders.values())):
            time.sleep(0.05)
        for port in ports.values():
            for _ in range(GAMES_TONIGHT * is_first):
                start_pig(port, "roll 6", "roll 6")
        play_and_browse(ports, times, "after the backup")


def once(what, work):
    started, cpu = time.perf_counter(), time.process_time()
    work()
    print(f"{what:36} {time.perf_counter() - started:8.2f} s, of which CPU {time.process_time() - cpu:.2f} s")


with tempfile.TemporaryDirectory() as scratch:
    source = Path(scratch, "source")
    first_release.unpack(source)
    commands = {"first": first_release.command_in(source), "now": COMMAND}
    folders = {release: Path(scratch, release) for release in commands}
    subprocess.run([sys.executable, "-c", FILL, folders["first"], str(GAMES)], cwd=source, check=True)
    shutil.copytree(folders["first"], folders["now"])
    print(f"{GAMES} games: {(folders['now'] / DATABASE).stat().st_size / 1e6:.0f} MB")
    once("the migration", lambda: Store(folders["now"]).close())

    times = defaultdict(lambda: defaultdict(list))
    for _ in range(STARTS):
        start_up(commands, folders, times)
    for number in range(ROUNDS):
        order = reversed(commands.items()) if number % 2 else commands.items()
        measure(dict(order), folders, times, is_first=not number)
    print(f"{'':36} {first_release.COMMIT:>11} {'now':>11}")
    for what, by_release in times.items():
        first, now = (1000 * median(by_release[release]) for release in commands)
        print(f"{what:36} {first:8.1f} ms {now:8.1f} ms {now / first:6.2f} times")

    store = Store(folders["now"])
    once("reading every game, as Records does", lambda: sum(1 for _ in store.every_game()))
    if "--rename" in sys.argv:
        once("renaming a player", lambda: store.rename(store.live()[0] + 1, "Ann", "Åsa", {}))
    store.close()
