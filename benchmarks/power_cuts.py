"""Whether a simulated power cut loses anything: `.venv/bin/python -m benchmarks.power_cuts [CUTS]`."""

import sys
import tempfile
from collections import Counter
from itertools import chain
from pathlib import Path

from tests.store.power_cuts import cut_at_random, recorded

CUTS = int(sys.argv[1]) if sys.argv[1:] else 200
MOVES = (300, 20)  # In each of two evenings. The first is long enough for SQLite to start its log over.

# The baselines show that the method sees a loss.
PROGRAMS = {
    "Dice Companion": "",
    "baseline, synchronous=OFF": "database.PRAGMAS = database.PRAGMAS.replace('FULL', 'OFF')",
    "baseline, only SQLite syncs": "os.fsync = lambda handle: None",
}
START = """
import os, runpy
from companion.store import database
{change}
runpy.run_module("tests.store.power_cuts", run_name="__main__")
"""

for name, change in PROGRAMS.items():
    with tempfile.TemporaryDirectory() as scratch:
        recording = recorded(
            Path(scratch), *MOVES, program=[sys.executable, "-c", START.format(change=change)]
        )
    found = cut_at_random(recording, CUTS)
    print(
        f"{name}: {CUTS} cuts among {len(recording.events)} events, "
        f"{sum('moves' in faults for faults in found)} lost a move, "
        f"{sum(map(bool, found))} had any fault {dict(Counter(chain(*found)))}",
        flush=True,
    )
