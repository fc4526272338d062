"""The kept recordings, replayed through the judge and the croupier. The ratios were fitted to these."""

from collections import Counter
from functools import cache

import pytest

from companion.vision.watcher.weighing import ratios
from evidence import fitting
from evidence.recording import KEPT, Recording
from evidence.replay import Replay

NAMES = sorted(path.stem for path in KEPT.glob("*.xz"))
PHYSICAL = [name for name in NAMES if not name.startswith("rendered")]
# On the sofa, two hands of one colour come from one side. From 60°, the reader takes a side for the top.
UNDECIDABLE = {"sofa-pig-3": 1, "sofa-pig-71": 1, "leaning-60-71": 1}


@cache
def replay_of(name):
    return Replay(Recording.load(KEPT / f"{name}.xz"))


def tally_of(*rooms):
    names = [name for name in PHYSICAL if not rooms or name.rpartition("-")[0] in rooms]
    return sum((replay_of(name).tally for name in names), Counter())


def share_hands_free(tally):
    return tally["hands-free"] / (tally.total() - tally["phantom"] - tally["needless question"])


@pytest.mark.parametrize("name", PHYSICAL)
def test_nothing_is_played_wrongly_or_missed_in_silence(name):
    replay = replay_of(name)
    faults = sum(replay.tally[what] for what in ("wrong", "phantom", "missed"))
    assert faults == UNDECIDABLE.get(name, 0), replay.mishaps


def test_few_throws_need_a_tap():
    tally = tally_of()
    assert share_hands_free(tally) > 0.92
    assert tally["needless question"] < 0.03 * tally["hands-free"]


@pytest.mark.parametrize(
    "rooms",
    [
        ("push",),
        ("carry", "helper"),
        ("toying", "tidy"),
        ("sorted-yatzy",),
        ("strays",),
        ("away-yatzy", "away-farkle"),
        ("nudge-farkle", "think-farkle"),
    ],
)
def test_what_people_do_between_throws_leaves_them_hands_free(rooms):
    assert share_hands_free(tally_of(*rooms)) >= 0.9


def test_the_table_of_ratios_has_every_clue_that_has_a_guess():
    assert fitting.GUESSES.keys() <= ratios.LOG_RATIOS.keys()


def test_a_fit_mends_a_guess_that_the_recordings_speak_against(monkeypatch):
    in_use, clue = dict(ratios.LOG_RATIOS), "seen to roll"
    monkeypatch.setitem(fitting.GUESSES, clue, -3)
    try:
        fitted = fitting.fit([Recording.load(KEPT / f"{name}-3.xz") for name in ("plain", "pig", "push")])
    finally:
        ratios.LOG_RATIOS.clear()
        ratios.LOG_RATIOS.update(in_use)
    assert fitted[clue] > -2.5
