"""What solving and hints cost, and what they cost the reader: `.venv/bin/python -m benchmarks.solving`."""

import multiprocessing
import os
import signal
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from random import Random
from statistics import median, quantiles

import cv2
from threadpoolctl import threadpool_limits

from companion.games import find_game
from companion.referee.playouts import play_out
from companion.referee.referee import Referee
from companion.rendering.rng import Rng
from companion.rendering.scenes import random_scene
from companion.robots.cache import load, load_or_solve
from companion.robots.strategy import strategy_for
from companion.table.advice import jobs
from companion.table.advice.jobs import Played, Rules
from companion.vision.reader.reader import Reader

SPAWN = multiprocessing.get_context("spawn")
PROBLEMS = [
    ("yatzy", {}),
    ("american-yatzy", {}),
    ("maxi-yatzy", {}),
    ("pig", {}),
    ("farkle", {}),
    ("pig", {"goal": 1000}),
]


def peak_megabytes():
    """Not `getrusage`, whose peak is inherited from the parent."""
    status = dict(line.split(":") for line in Path("/proc/self/status").read_text().splitlines())
    return int(status["VmHWM"].split()[0]) // 1024


def solve(game, options, folder):
    """In a process of its own. The baseline is to load the solution."""
    strategy = strategy_for(find_game(game).set_up("AB", options))
    before, started = peak_megabytes(), time.process_time()
    load_or_solve(strategy, folder)
    solving, peak, strategy.solution = time.process_time() - started, peak_megabytes(), None
    started = time.process_time()
    assert load(strategy, folder)
    loading = time.process_time() - started
    size = strategy.solution.nbytes / 1e6
    return f"{solving:.1f} s, {peak} MB ({before} before); loading {size:.1f} MB: {1000 * loading:.0f} ms"


def hints(folder):
    """As the server asks for them, before every move of ten games. The baseline replays the game so far."""
    times, baseline = [], []
    for seed in range(10):
        game = play_out(Referee(find_game("yatzy").set_up("AB")), Random(seed))
        so_far = Played(Rules("yatzy", game.setup.options), ("A", "B"), list(map(str, game.moves)))
        jobs.is_ready(so_far, folder)
        for made in range(len(game.moves)):
            started = time.process_time()
            assert jobs.hint(so_far._replace(moves=so_far.moves[:made]), folder)
            times.append(1000 * ((between := time.process_time()) - started))
            Referee(game.setup, game.moves[:made])
            baseline.append(1000 * (time.process_time() - between))
    for name, each in {"a hint": times, "baseline, a replay": baseline}.items():
        print(f"{name}: {median(each):.1f} ms, 99% {quantiles(each, n=100)[-1]:.1f}, most {max(each):.1f}")


def reads():
    """By the wall clock, with both processes held to one core. The solver is stopped for every other read."""
    os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
    read, scenes = Reader().read, [random_scene(Rng(1, number), 5) for number in range(10)]
    yatzy = Played(Rules("yatzy", {}), ("A",), [])
    times = {signal.SIGSTOP: [], signal.SIGCONT: []}
    with tempfile.TemporaryDirectory() as folder:
        solver = SPAWN.Process(target=jobs.solve, args=[yatzy, Path(folder)])
        solver.start()
        while os.getpriority(os.PRIO_PROCESS, solver.pid) < 19:
            time.sleep(0.1)
        time.sleep(3)
        for scene in scenes * 10:  # More would outlast the solver on a quiet machine.
            for order, taken in times.items():
                os.kill(solver.pid, order)
                time.sleep(0.03)  # As between a camera's frames.
                started = time.perf_counter()
                read(scene.picture, scene.die_size, 5)
                taken.append(1000 * (time.perf_counter() - started))
        assert solver.is_alive(), "It was solved before the reads were done."
        solver.kill()
    alone, meanwhile = map(median, times.values())
    print(f"a read: {meanwhile:.1f} ms while solving, baseline {alone:.1f} ms: {meanwhile / alone:.2f} times")


if __name__ == "__main__":
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    cv2.setNumThreads(1)
    with tempfile.TemporaryDirectory() as solutions, threadpool_limits(1):
        for game, options in PROBLEMS:
            with ProcessPoolExecutor(1, SPAWN) as pool:
                print(game, options, pool.submit(solve, game, options, Path(solutions)).result(), flush=True)
        hints(Path(solutions))
        reads()
