"""Coincidences that are too rare to film. Times are in seconds before the dice came to rest."""

import pytest

from companion.vision.reader.reading import Die
from companion.vision.watcher.arrivals import Arrivals
from companion.vision.watcher.tracked_die import Arrival, TrackedDie
from companion.vision.watcher.wanted import Wanted

EDGE = 40


def tracked(face, edges, degrees=0, bare=0.4, tumbled=True, **more):
    die = Die(face, x=EDGE * edges, y=0, size=EDGE, confidence=1, degrees=degrees)
    return TrackedDie(face, die, None, Arrival(-bare, 0, False, tumbled, False), [die], **more)


def missing(face, edges, lost=1.1, gone=0.8, was_held=True):
    return tracked(face, edges, lost_at=-lost, gone_at=-gone, was_held=was_held)


def thrown(new, gone, count):
    return [each.face for each in Arrivals(new, gone, Wanted(count), {count}).thrown]


@pytest.mark.parametrize(("gone", "faces"), [(0.5, [1]), (0.1, [])])
def test_one_die_in_its_old_place_was_thrown_if_that_was_seen_without_it(gone, faces):
    assert thrown([tracked(1, 0.3, bare=2)], [missing(1, 0, gone=gone)], count=1) == faces


@pytest.mark.parametrize(("degrees", "lost", "faces"), [(40, 0.9, [6, 3]), (0, 0.9, [3]), (40, 0.4, [3])])
def test_a_dropped_die_in_its_old_place_must_have_been_hidden_and_turned(degrees, lost, faces):
    new = [tracked(6, 0.1, degrees, bare=1.2, tumbled=False), tracked(3, 5, tumbled=True)]
    assert thrown(new, [missing(6, 0, lost, gone=0.1), missing(5, 9)], count=2) == faces


@pytest.mark.parametrize(("spares", "faces"), [([], [1, 4]), ([missing(2, 12)], [4])])
def test_a_die_that_seems_struck_was_thrown_unless_there_is_one_to_spare(spares, faces):
    gone = [missing(1, 0, lost=0.5, gone=0.1), missing(5, 9), *spares]
    assert thrown([tracked(1, 2, degrees=40), tracked(4, 6)], gone, count=2) == faces
