"""A seeded share. `benchmarks/power_cuts.py` makes more cuts, in a longer evening."""

import shutil
from copy import copy
from itertools import chain
from random import Random

import pytest

from tests.store.crashes import Naming, Sync
from tests.store.power_cuts import cut_at_random, cuts_by_step, faults_after, recorded

pytestmark = pytest.mark.skipif(not shutil.which("strace"), reason="sudo apt install strace")


def files_in(folder):
    """SQLite writes its shared memory with no system call, and makes it anew at each start."""
    paths = (path for path in folder.rglob("*") if path.is_file() and not path.name.endswith("-shm"))
    return {path.relative_to(folder): path.read_bytes() for path in paths}


def without_syncs_of(recording, name):
    nodes = {event.node for event in recording.events if type(event) is Naming and name in (event.new or ())}
    careless = copy(recording)
    careless.events = [
        Sync(event.node, 0) if type(event) is Sync and event.node in nodes else event
        for event in recording.events
    ]
    return careless


def test_a_power_cut_loses_nothing_that_was_answered(tmp_path):
    """One test, so that the evening is recorded once however the tests are shared out."""
    recording = recorded(tmp_path, 4)
    recording.leave(tmp_path / "replayed", len(recording.events))
    assert files_in(tmp_path / "replayed") == files_in(tmp_path / "disk")  # No write went unrecorded.

    assert list(chain(*cut_at_random(recording, 24))) == []

    for name, step, loss in [
        ("games.sqlite3-wal", "import", "moves"),
        ("pairing.json", "profile", "pairing"),
    ]:
        careless, cut = without_syncs_of(recording, name), cuts_by_step(recording)[step][0]
        assert any(loss in faults_after(careless, *cut, Random(seed)) for seed in range(10))
