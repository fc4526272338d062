from dataclasses import replace

import pytest

from companion.rendering.simulated_table.toss import MIDDLE
from companion.table.camera import questions
from companion.vision.tray.geometry import Spot
from companion.vision.watcher.throws import Sign
from tests.gestures import SIDELINE, SPOT
from tests.sensor import ZOOM


class TestKeeping:
    @pytest.fixture
    def hand(self, at):
        at.start("yatzy")
        return at.roll(6, 6, 2, 3, 5)

    def test_dice_left_lying_are_kept_twice_over(self, at, hand):
        again = at.roll(6, 1, 4, leave=hand[:2])
        at.roll(3, 3, leave=[hand[0], *again[:2]])
        assert at.moves[1:] == ["keep 6 6", "roll 1 4 6", "keep 1 6 6", "roll 3 3"]

    @pytest.mark.parametrize("pause", [0, 0.6])
    def test_dice_slid_aside_are_kept(self, at, hand, pause):
        kept = at.slide_aside(hand[:2])
        at.wait(pause)
        at.roll(6, 1, 4, leave=kept)
        assert at.moves[1:] == ["keep 6 6", "roll 1 4 6"]

    def test_dice_that_are_lifted_to_another_place_are_kept_however_they_are_turned(self, at, hand):
        kept = [at.turn(cube, 6, to=place) for cube, place in zip(hand[:2], SIDELINE, strict=False)]
        at.wait()
        assert (len(at.moves), at.question) == (1, None)
        at.roll(6, 1, 4, leave=kept)
        assert at.moves[1:] == ["keep 6 6", "roll 1 4 6"]

    def test_dice_are_still_kept_after_a_pause(self, at, hand):
        at.table.pause(True), at.wait(2), at.table.pause(False), at.wait()
        at.roll(6, 1, 4, leave=hand[:2])
        assert at.moves[1:] == ["keep 6 6", "roll 1 4 6"]

    def test_none_left_is_none_kept(self, at, hand):
        at.roll(1, 2, 3, 4, 5)
        assert at.moves[1:] == ["keep", "roll 1 2 3 4 5"]

    def test_a_kept_die_that_is_knocked_over_keeps_its_face(self, at, hand):
        knocked = at.turn(hand[0], 3)
        at.wait(0.6)
        assert at.croupier.remark == questions.SIGNS[Sign.TURNED]
        at.roll(1, 2, 4, leave=[knocked, hand[1]])
        assert at.moves[1:] == ["keep 6 6", "roll 1 2 4"]

    def test_a_kept_die_that_is_struck_is_still_kept(self, at, hand):
        at.throw_and_strike(1, 2, 4, leave=hand[:2]), at.wait()
        assert at.moves[1:] == ["keep 6 6", "roll 1 2 4"]

    def test_tapped_dice_may_be_lifted_out_and_stay_kept(self, at, hand):
        at.tap("keep 6 6")
        again = at.roll(5, 1, 4)
        at.roll(2, 2, leave=again[:1])
        assert at.moves[2:] == ["roll 1 4 5", "keep 5 6 6", "roll 2 2"]

    def test_dice_that_are_taken_away_first_are_kept(self, at, hand):
        at.collect(leave=hand[2:]), at.wait(1.5)
        at.roll(5, 1, 4), at.wait(1)
        assert (at.moves[1:], at.question) == (["keep 6 6", "roll 1 4 5"], None)

    def test_a_last_die_that_shows_the_same_face_again_is_thrown(self, at, hand):
        at.collect(leave=hand[1:]), at.roll(6, leave=hand[1:])
        assert (at.moves[1:], at.question) == (["keep 2 3 5 6", "roll 6"], None)

    @pytest.mark.parametrize("mishap", ["nudged", "long beside the tray"])
    def test_a_kept_die_is_not_played_as_thrown_again(self, at, mishap):
        at.start("farkle")
        kept = at.slide_aside(at.roll(1, 5, 2, 3, 4, 4)[:2])
        if mishap == "nudged":
            kept[0] = at.nudge(kept[0])
        else:
            at.wait(8)
        at.roll(2, 2, 6, 1, leave=kept)
        assert at.moves[1:] == ["keep 1 5", "roll 1 2 2 6"]

    def test_dice_lifted_out_with_the_others_are_asked_for_and_the_throw_waits(self, at, hand):
        at.roll(5, 1, 4), at.wait(2)
        assert (len(at.moves), at.guess) == (1, [1, 4, 5])
        at.tap("keep 6 6"), at.wait(0.1)
        assert at.moves[2:] == ["roll 1 4 5"]
        at.tap("keep 5 6 6")
        at.roll(2, leave=at.dice[:1]), at.roll(3, leave=at.dice)
        assert at.moves[4:] == ["roll 2 3"]

    def test_a_die_that_was_never_seen_does_not_spoil_the_next_keep(self, at):
        at.start("yatzy")
        hand = at.roll(6, 6, 2, 3)
        at.tap("roll 6 6 2 3 5"), at.wait(), at.roll(1, 1, 4, leave=hand[:2])
        assert at.moves[1:] == ["keep 6 6", "roll 1 1 4"]

    def test_a_spare_is_not_taken_for_a_kept_die(self, at):
        at.lay(3)
        at.start("chicago-2")
        spare = at.dice[0]
        at.roll(3, 4, 5, leave=[spare])
        at.roll(2, 2, leave=[spare]), at.wait(2)
        assert (at.moves, at.guess, bool(at.question)) == (["roll 3 4 5"], [2, 2], True)

    def test_a_six_may_be_turned_to_one_where_the_game_says_so(self, at):
        at.start("chicago-2")
        six, _, four = at.roll(6, 6, 4)
        one = at.turn(six, 1)
        at.wait(0.6)
        [two] = at.roll(2, leave=[one, four])
        at.roll(5, leave=[one, two])
        assert at.moves[1:] == ["keep 1 4", "roll 2", "keep 1 2", "roll 5"]

    def test_earlier_dice_are_not_kept_again_and_all_may_be_thrown_afresh(self, at):
        at.start("farkle")
        first = at.roll(1, 1, 1, 2, 3, 4)[:3]
        second = at.roll(1, 5, 3, leave=first)[:2]
        at.roll(5, leave=first + second)
        at.roll(1, 2, 2, 3, 4, 6)
        assert at.moves[1::2] == ["keep 1 1 1", "keep 1 5", "keep 5"]
        assert at.moves[-1] == "roll 1 2 2 3 4 6"

    def test_dice_set_aside_by_the_rules_may_lie_or_be_lifted_out(self, at):
        at.start("ship-captain-crew")
        ship = at.roll(6, 1, 1, 2, 3)[:1]
        at.roll(5, 2, 2, 3, leave=ship)
        at.roll(4, 6, 6)
        assert at.moves[1:] == ["roll 2 2 3 5", "roll 4 6 6"]


class TestTheStopSpot:
    def test_a_die_slid_there_says_stop(self, at):
        at.start("pig")
        at.slide(*at.roll(4), to=SPOT), at.wait()
        at.roll(5)
        assert at.moves == ["roll 4", "stop", "roll 5"]

    def test_a_die_from_the_hand_says_stop_once_and_is_never_a_throw(self, at):
        at.start("pig", "roll 4")
        for _ in range(2):
            at.collect(), at.wait(), at.place(6, SPOT), at.wait()
        assert (at.moves, at.croupier.remark) == (["roll 4", "stop"], questions.SIGNS[Sign.ON_THE_SPOT])

    def test_it_does_not_cut_short_a_question(self, at, reader):
        at.start("pig", "roll 4")
        reader.see(5, doubtful=True)
        at.slide(*at.roll(5), to=SPOT), at.wait()
        assert (at.moves, at.guess) == (["roll 4"], [5])

    def test_a_die_that_rolls_there_is_a_throw(self, at):
        at.setup = replace(at.setup, stop=Spot(MIDDLE.real * ZOOM, MIDDLE.imag * ZOOM, 250 * ZOOM))
        at.start("pig", "roll 4")
        at.roll(5)
        assert at.moves == ["roll 4", "roll 5"]
