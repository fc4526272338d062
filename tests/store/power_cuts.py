"""An evening that writes every file that we keep, and what a start finds after a power cut in it.

As a program it plays the evening, and after each answered step says what must be kept from then on.
"""

import hashlib
import json
import os
import sys
import tempfile
from collections import defaultdict
from datetime import date
from itertools import chain, cycle, islice, pairwise
from pathlib import Path
from random import Random

import numpy as np
from msgspec.structs import replace

from companion.games import find_game
from companion.messages import Refusal, msg
from companion.store import database
from companion.store.files import write_whole
from companion.store.profiles import default_profile
from companion.store.recovery import replacement_for
from companion.table.services import opened
from companion.vision.crops import Crop
from tests.rig import play, random_game, start_pig
from tests.store.crashes import Recording, Said

CROP = Crop(np.zeros((12, 12, 3), np.uint8), np.array([[5, 0, 6], [0, 5, 6]], np.float32), "6")
SWAPS = ("mend", "restore")  # A start that finishes one of these says so.


def kept_by(services):
    store, profile = services.table.store, services.camera_loop.profiles.of(None)
    crops = services.learning.crops
    parts = {
        "games": [(number, game.state, len(store.moves(number))) for number, game in store.games().items()],
        "moves": services.table.match and [move.text for move in services.table.match.moves],
        "colours": services.characters.colours.remembered,
        "pairing": services.pairing.devices and (services.pairing.codes, services.pairing.devices),
        "profile": profile and profile.stop,
        "crops": (crops.names(), crops.read(crops.names())[1]),
    }
    return {
        "parts": {name: hashlib.sha256(repr(part).encode()).hexdigest()[:8] for name, part in parts.items()},
        "notices": [notice.id for notice in services.notices.unread],
        "version": services.table.version,
    }


def restore(services, copy):
    ticket = services.copies.begin(len(copy))
    services.copies.add(ticket, 0, copy)
    return services.copies.restore(ticket)


def moves(table, count):
    for number in range(count):
        play(table, f"roll {number % 2 + 1}")
        yield "move"


def evening(services, count):
    """Yields the name of each step once it has been answered."""
    table, pairing, learning = services.table, services.pairing, services.learning
    start_pig(table)
    yield "move"
    yield from moves(table, count)
    table.undo(table.version)
    yield "move"
    table.store.add_to_history(*random_game(find_game("pig"), Random(count)))
    yield "import"
    services.characters.colours.remember({"Ann": len(table.store.games())})
    yield "colours"
    pairing.admit("iPad", date(2026, 1, 2))
    yield "pairing"
    pairing.renew_codes()
    yield "pairing"
    services.camera_loop.profiles.save(None, replace(default_profile(), stop=(0.5, 0.5)))
    yield "profile"
    learning.add([CROP])
    yield "crops"
    services.notices.add(notice := msg("The disk is full."))
    yield "notices"
    services.notices.withdraw(notice)
    yield "notices"
    copy = b"".join(services.copies.take())
    yield "backup"
    yield from moves(table, 2)
    with services.backups.lock:
        table.replace_database(replacement_for(table.store.folder))
    yield "mend"
    services.camera_loop.profiles.save(None, None)
    yield "profile"
    learning.remove(learning.crops.names()[:1])
    yield "crops"
    restore(services, copy)
    yield "restore"
    services.shelf.mark(min(table.store.games()), deleted=True)
    yield "delete"
    services.backups.erase_deleted()
    yield "erase"
    if not table.match:
        start_pig(table)
        yield "move"
    yield from moves(table, 2)


def say(step, kept):
    os.write(1, json.dumps({"step": step, **kept}).encode())


def main(folder, counts):
    for count in counts:
        with opened(folder, {"none": None}) as services:
            for step in chain(["start"], evening(services, count)):
                say(step, kept := kept_by(services))
        say("stop", kept)
    write_whole(folder / database.DATABASE, b"noise")
    with opened(folder, {"none": None}) as services:
        say("mend", kept_by(services))


def recorded(scratch, *counts, program=(sys.executable, "-m", __name__)):
    """An evening for each count of moves, with a clean stop, and last a start on a ruined database."""
    (disk := scratch / "disk").mkdir()
    return Recording([*program, disk / "data", *map(str, counts)], disk)


def cuts_by_step(recording):
    """Each place for a cut, with what was last answered before it and what was next."""
    said = [(at, json.loads(event.line)) for at, event in enumerate(recording.events) if type(event) is Said]
    cuts = defaultdict(list)
    for (start, before), (end, after) in pairwise([(-1, {**said[0][1], "version": 0}), *said]):
        cuts[after["step"]] += [(cut, before, after) for cut in range(start + 1, end + 1)]
    return cuts


def faults_after(recording, cut, before, after, rng):
    with tempfile.TemporaryDirectory() as scratch:
        recording.leave(disk := Path(scratch, "disk"), cut, rng)
        try:
            with opened(disk / "data", {"none": None}) as services:
                found = kept_by(services)
                database.check(disk / "data")
        except Refusal:
            return ["no start"]
    faults = [
        name
        for name, part in found["parts"].items()
        if part not in (before["parts"][name], after["parts"][name])
    ]
    if not faults and found["parts"] not in (before["parts"], after["parts"]):
        faults.append("half done")
    if found["version"] < before["version"]:
        faults.append("version")
    if found["notices"] not in (before["notices"], after["notices"]) and after["step"] not in SWAPS:
        faults.append("notices")
    return faults


def cut_at_random(recording, count, seed=1):
    """The faults found after each of so many cuts. Every other one falls in a move, and the rest in turn."""
    rng, cuts = Random(seed), cuts_by_step(recording)
    steps = chain.from_iterable(("move", step) for step in cycle(cuts) if step != "move")
    return [faults_after(recording, *rng.choice(cuts[step]), rng) for step in islice(steps, count)]


if __name__ == "__main__":
    main(Path(sys.argv[1]), map(int, sys.argv[2:]))
