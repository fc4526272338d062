"""Plays every game to its end at the simulated table, with disturbances, and checks each move that is made.

    .venv/bin/python -m benchmarks.hands_free [--seed N] [--slower TIMES] [GAME...]

The players choose at random. They act with the dice where they can, and tap where they must.
"""

import argparse
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing
from pathlib import Path
from random import Random

import cv2

from benchmarks.family import Family
from benchmarks.slowed import slowed
from companion.games import all_games
from companion.store.store import Store
from companion.vision.reader.reader import Reader
from tests.evening import Evening

SHORT = {
    "rounds": 3,
    "laps": 1,
    "goal": 1,
    "purse": 5,
    "matches": 3,
    "lives": 6,
}  # Or as near as a game allows.


def short_options(game):
    return {each.name: max(each.min, SHORT[each.name]) for each in game.options if each.name in SHORT}


def played(game, players, options, reader, asked):
    rng = Random(f"{asked.seed} {game.id} {players}")
    with tempfile.TemporaryDirectory() as folder, closing(Store(Path(folder))) as store:
        evening = Evening(store, reader, rng.getrandbits(32))
        evening.viewer = slowed(evening.viewer, asked.slower)
        return Family(evening, game, players, options, rng).play()


def report(title, tally):
    print(f"{title}: {tally['hands-free']} of {tally['throws']} throws hands-free", end=" ")
    print(f"({tally['hands-free'] / tally['throws']:.1%})")
    verdicts = ["wrong or double moves", "silent", "told", "asked", "questions about no throw"]
    verdicts += ["stops missed", "taps to help the camera", "taps for choices"]
    for name in verdicts + sorted(
        +tally - Counter(dict.fromkeys([*verdicts, "throws", "hands-free"], 10**9))
    ):
        print(f"{tally[name]:7} {name}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("games", nargs="*", help="the ids of some games, or 'evening'; the default is all")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--slower", type=float, default=0, help="drop frames as a slower processor would")
    asked = parser.parse_args()
    cv2.setNumThreads(1)
    games, reader, total = all_games(), Reader(), Counter()
    for name in asked.games or [*games, "evening"]:
        if name == "evening":
            tally = played(games["lcr"], 7, {"wins": 3}, reader, asked)
            report("Left Center Right for seven, to three wins", tally)
        else:
            game = games[name]
            tally = played(game, game.players[0], short_options(game), reader, asked)
        total.update(tally)
    report("In all", total)
    print(f"{time.process_time():.0f} s of CPU")
    return bool(total["wrong or double moves"] or total["hands-free"] < 0.98 * total["throws"])


if __name__ == "__main__":
    sys.exit(main())
