"""The camera's frames stop coming, come late, or carry a clock that jumps."""

from contextlib import contextmanager

import pytest

from companion.table.camera.questions import DOUBTS, Doubt

MISSED = DOUBTS[Doubt.MISSED]


@contextmanager
def cut(at):
    """Gives the frames that the croupier does not get."""
    see, lost = at.viewer, []
    at.viewer = lambda picture, seconds: lost.append(picture)
    yield lost
    at.viewer = see


@pytest.fixture
def luck(at):
    at.start("luck")
    at.roll(1, 2, 3)
    return at


def test_a_throw_during_a_cut_is_asked_about_and_the_next_is_not_taken_for_it(luck):
    with cut(luck):
        luck.roll(4, 4, 6), luck.wait(1)
    luck.wait()
    assert (luck.moves[1:], luck.question.text, luck.guess) == ([], MISSED, [4, 4, 6])
    luck.roll(2, 5, 5), luck.tap("roll 4 4 6"), luck.wait(0.1)
    assert luck.moves[1:] == ["roll 4 4 6", "roll 2 5 5"]


def test_a_cut_in_which_nothing_happened_asks_nothing(luck):
    with cut(luck):
        luck.wave(), luck.wait(2)
    luck.wait()
    assert (len(luck.moves), luck.question) == (1, None)


@pytest.mark.parametrize("backlog", [False, True])
def test_a_throw_that_was_typed_during_a_stall_counts_once(luck, backlog):
    with cut(luck) as lost:
        luck.wait(), luck.roll(4, 4, 6), luck.tap("roll 4 4 6"), luck.wait(1.5)
    for place, picture in enumerate(lost if backlog else ()):
        luck.viewer(picture, luck.seconds + place / 60)
    luck.skip(len(lost) / 60 * backlog), luck.wait(1)
    assert (luck.moves[1:], luck.question) == (["roll 4 4 6"], None)
    luck.wait(1), luck.roll(4, 4, 6)
    assert luck.moves[1:] == ["roll 4 4 6"] * 2


def test_a_throw_after_the_one_that_was_typed_during_a_cut_is_asked_about(luck):
    with cut(luck):
        luck.roll(4, 4, 6), luck.tap("roll 4 4 6"), luck.roll(2, 5, 5)
    luck.wait()
    assert (luck.moves[1:], luck.question.text, luck.guess) == (["roll 4 4 6"], MISSED, [2, 5, 5])


def test_dice_are_still_kept_after_a_long_cut(at):
    at.start("yatzy")
    hand = at.roll(6, 6, 2, 3, 5)
    at.skip(60), at.wait(), at.roll(1, 1, 4, leave=hand[:2])
    assert at.moves[1:] == ["keep 6 6", "roll 1 1 4"]


def test_the_same_face_may_be_typed_long_into_a_cut(at):
    at.start("pig")
    at.roll(4), at.skip(15), at.tap("roll 4")
    assert at.moves == ["roll 4", "roll 4"]


def test_dice_that_had_landed_before_a_cut_still_count(at):
    at.start("luck")
    at.roll(2, 5), at.skip(4), at.wait()
    at.roll(6, leave=at.dice)
    assert at.moves == ["roll 2 5 6"]


@pytest.mark.parametrize("jump", [-50, 1000])
def test_a_clock_that_jumps_is_a_new_start(luck, jump):
    with cut(luck):
        luck.throw(4, 4, 6)
    see = luck.viewer
    luck.viewer = lambda picture, seconds: see(picture, seconds + jump)
    luck.wait(1)
    assert (luck.moves[1:], luck.question) == ([], None)
    luck.roll(2, 5, 5)
    assert luck.moves[1:] == ["roll 2 5 5"]
