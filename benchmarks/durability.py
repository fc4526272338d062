"""Whether `kill -9` loses a move: `.venv/bin/python -m benchmarks.durability`."""

import sys
import tempfile
from pathlib import Path

from companion.store.database import check
from tests.rig import COMMAND, Killer

# The baseline shows that the method sees a loss: the same server, but it answers first and saves next time.
SAVING_LATE = """
from companion.cli import main
from companion.store.store import Store

save, waiting = Store.save, []

def save_late(*arguments):
    waiting.append(arguments)
    if len(waiting) > 1:
        save(*waiting.pop(0))

Store.save = save_late
main()
"""

for name, command, kills in (
    ("Dice Companion", COMMAND, 200),
    ("baseline, saving late", [sys.executable, "-c", SAVING_LATE], 20),
):
    with tempfile.TemporaryDirectory() as folder:
        killer = Killer(Path(folder), command)
        killer.run(kills)
        check(Path(folder))
        damaged = len(list(Path(folder).glob("damaged-*")))
    print(
        f"{name}: {killer.kills} kills, {killer.acknowledged} acknowledged changes, "
        f"{killer.losses} restarts with a loss, {damaged} damaged databases",
        flush=True,
    )
