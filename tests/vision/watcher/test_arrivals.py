"""Coincidences that are too rare to film. Times are in seconds before the dice came to rest."""

from dataclasses import replace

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
def test_a_dropped_die_in_its_old_place_was_thrown_if_it_was_hidden_and_is_turned(degrees, lost, faces):
    new = [tracked(6, 0.1, degrees, bare=1.2, tumbled=False), tracked(3, 5, tumbled=True)]
    assert thrown(new, [missing(6, 0, lost, gone=0.1), missing(5, 9)], count=2) == faces


@pytest.mark.parametrize(("spares", "faces"), [([], [1, 4]), ([missing(2, 12)], [4])])
def test_a_die_that_seems_struck_was_thrown_unless_there_is_one_to_spare(spares, faces):
    gone = [missing(1, 0, lost=0.5, gone=0.1), missing(5, 9), *spares]
    assert thrown([tracked(1, 2, degrees=40), tracked(4, 6)], gone, count=2) == faces


@pytest.mark.parametrize(("gone", "faces"), [(0.7, [1, 3]), (0.1, [3])])
def test_one_of_several_that_lies_just_as_it_did_was_thrown_if_it_was_slow_to_show(gone, faces):
    new = [tracked(1, 0.4, bare=0.6, tumbled=False), tracked(3, 5)]
    assert thrown(new, [missing(1, 0, 1.9, gone), missing(1, 9)], count=2) == faces


def test_so_it_was_if_yet_another_die_has_missed_the_tray():
    assert thrown([tracked(5, 0.4), tracked(3, 5)], [missing(5, 0), missing(1, 9)], count=3) == [5, 3]


def test_a_spare_die_that_lies_just_as_it_did_is_not_one_too_many():
    assert thrown([tracked(5, 0), tracked(2, 6)], [missing(5, 0), missing(3, 9)], count=1) == [2]


@pytest.mark.parametrize(("apart", "gone", "faces"), [(4, 0.8, [3, 4]), (1.2, 0.8, []), (4, 0.2, [])])
def test_the_same_faces_again_are_thrown_if_both_were_in_the_hand_and_land_apart(apart, gone, faces):
    new = [tracked(3, 10, degrees=30), tracked(4, 10 + apart, degrees=30)]
    keeping = Wanted(count_beside=lambda lying: 5 - len(lying))
    arrivals = Arrivals(new, [missing(3, 0), missing(4, 2, gone=gone)], keeping, set())
    assert [each.face for each in arrivals.thrown] == faces


@pytest.mark.parametrize(("bare", "is_doubted"), [(0.55, True), (1.2, False)])
def test_a_die_that_lies_as_it_did_may_not_be_kept_if_its_place_was_seen_bare(bare, is_doubted):
    keeping = Wanted(count_beside=lambda lying: 5 - len(lying))
    new, gone = [tracked(4, 0.2, bare=bare), tracked(2, 6)], [missing(4, 0, 1, 0.75), missing(5, 9)]
    assert bool(Arrivals(new, gone, keeping, set()).doubt) == is_doubted


@pytest.mark.parametrize(("came_at", "faces"), [(0, [3, 5, 6]), (2.5, [5, 6])])
def test_a_die_that_came_with_one_that_rolled_was_not_set_aside(came_at, faces):
    three, five, six = tracked(3, 6, degrees=40), tracked(5, 9), tracked(6, 12)
    five.arrival = replace(five.arrival, bare_at=came_at - 0.4, came_at=came_at, rolled=True)
    six.arrival = replace(six.arrival, bare_at=2.1, came_at=2.5, rolled=True)
    assert thrown([three, five, six], [missing(3, 0), missing(1, 2)], count=3) == faces
