"""What the readings of one die add up to."""

import pytest

from companion.vision.reader.reading import Die
from companion.vision.watcher.evidence import Arrival, Track, look_alike
from companion.vision.watcher.tracking.tracked_die import TrackedDie


def read(face, *rivals):
    return Die(face, 0, 0, 40, 0.5 if rivals else 1, doubtful=bool(rivals), rivals=rivals)


def tracked(first, *readings):
    die = TrackedDie(Track(0, first, Arrival(0, 0)), None, [first])
    for reading in readings:
        die.note(reading)
    return die.track


@pytest.mark.parametrize(
    ("in_glare", "face", "is_sure"),
    [(read(2, 3, 4), 3, True), (read(2, 4), 2, False)],
    ids=["it fitted all along", "it did not"],
)
def test_a_face_that_shows_when_the_glare_passes(in_glare, face, is_sure):
    track = tracked(*[in_glare] * 3, read(3), read(3))
    assert (track.die.face, track.is_sure) == (face, is_sure)


def test_a_guess_is_not_made_sure_by_clear_readings_of_its_rival():
    assert not tracked(read(2), read(2), read(2), read(2, 3), read(3), read(3)).is_sure


def test_a_die_in_glare_may_be_any_that_fits():
    assert [look_alike(read(face), read(2, 3)) for face in (2, 3, 4)] == [True, True, False]
