"""Every situation at a table, acted on the simulated one and judged by the moves that come of it."""

from contextlib import closing
from dataclasses import replace

import pytest

from companion.cameras.scenery.toss import IVORY, MIDDLE, RUBY, mark_on
from companion.messages import Refusal
from companion.store.store import Store
from companion.table import questions
from companion.table.questions import Answer
from companion.training.styles import LETTERS
from companion.vision.arrivals import Sign
from companion.vision.tray import Spot
from companion.vision.watcher import State
from tests.evening import Evening, Spectacles
from tests.gestures import SPOT
from tests.sensor import ZOOM


@pytest.fixture
def reader():
    return Spectacles()


@pytest.fixture
def at(tmp_path, reader):
    with closing(Store(tmp_path)) as store:
        yield Evening(store, reader)


def throw(at, *faces, **how):
    dice = at.throw(*faces, **how)
    at.wait()
    return dice


def asked(at):
    return at.question.text.id if at.question else ""


NO_THROWS = {
    "an arm passes": lambda at: at.wave(),
    "a shadow passes": lambda at: at.cast_shadow(),
    "dice rest in an open hand": lambda at: at.show_in_hand(*[2, 6, 3][: len(at.dice)]),
    "dice rest under a cup": lambda at: (at.collect(), at.slam_cup(2, 3, 6)),
    "a die is nudged": lambda at: at.nudge(at.dice[0]),
    "the dice are slid aside": lambda at: at.slide_aside(at.dice),
    "a die is flicked aside": lambda at: at.flick(at.dice[-1], -170),
    "the tray is bumped": lambda at: at.bump(),
    "a lamp is switched": lambda at: (at.switch_lamp(), at.wait(), at.switch_lamp()),
    "a lamp flickers": lambda at: at.flicker(),
    "the dice are collected": lambda at: at.collect(),
}


class TestWhatIsNoThrow:
    @pytest.mark.parametrize("happening", NO_THROWS)
    def test_it_is_neither_played_nor_asked_about(self, at, happening):
        at.lay(1, 4, 5)
        at.start("luck")
        NO_THROWS[happening](at)
        at.wait(2.4)
        assert (at.moves, at.question, at.croupier.state) == ([], None, State.READY)

    def test_nor_is_it_when_one_die_would_be_a_whole_throw(self, at):
        at.lay(4)
        at.start("pig")
        for happening in ("a die is nudged", "a die is flicked aside", "the tray is bumped"):
            NO_THROWS[happening](at), at.wait(0.6)
            assert (at.moves, at.question) == ([], None), happening

    def test_dice_that_lie_there_after_an_undo_but_the_very_next_throw_counts(self, at):
        at.start("luck")
        throw(at, 1, 4, 5)
        at.undo()
        at.wave()
        assert (at.moves, at.question) == ([], None)
        at.tap("roll 1 1 1")
        at.undo()
        throw(at, 2, 3, 6)
        assert at.moves == ["roll 2 3 6"]

    def test_a_die_turned_over_by_hand_is_asked_about(self, at):
        at.lay(4)
        at.start("pig")
        at.turn(at.dice[0], 6, to=MIDDLE + 250)
        at.wait(0.6)
        assert (at.moves, at.guess) == ([], [6])

    def test_a_die_that_is_put_down_by_hand_is_asked_about(self, at):
        at.start("pig")
        at.place(6, MIDDLE), at.wait(0.6)
        assert (at.moves, at.guess) == ([], [6])

    def test_so_are_dice_from_under_a_cup_since_nobody_saw_them_roll(self, at):
        at.start("luck")
        at.slam_cup(2, 3, 6), at.wait(), at.lift_cup(), at.wait(0.6)
        assert (at.moves, at.guess) == ([], [2, 3, 6])


class TestWhatIsAThrow:
    def test_the_same_faces_again_and_every_state_is_shown(self, at):
        at.start("luck")
        states, see = set(), at.viewer
        at.viewer = lambda *frame: (see(*frame), states.add(at.croupier.state))
        throw(at, 2, 2, 5), throw(at, 2, 2, 5)
        assert (at.moves, states) == (["roll 2 2 5"] * 2, set(State))

    def test_dice_one_after_another(self, at):
        at.start("luck")
        for face in (6, 2, 3):
            assert (at.moves, at.question) == ([], None)
            throw(at, face, leave=at.dice)
        assert at.moves == ["roll 2 3 6"]

    def test_two_dice_while_the_third_lies_untouched(self, at):
        at.lay(1, 2, 3)
        at.start("lcr", "roll 5 1 1", "roll 1 1 1", "roll 1 1 1")
        throw(at, 4, 6, leave=at.dice[:1])
        assert at.moves[3:] == ["roll 4 6"]

    def test_letter_dice_count_only_in_a_game_that_has_them(self, at):
        letters = [replace(IVORY, marks=LETTERS)] * 3
        at.start("lcr")
        throw(at, "L", "R", 1, styles=letters)
        assert at.guess == [".", "L", "R"]
        at.start("luck")
        throw(at, "L", "R", 1, styles=letters), at.wait()
        assert (at.moves, asked(at)) == ([], "Is this right?")

    def test_the_die_of_another_colour_is_written_last_or_asked_for(self, at):
        at.start("odd-colour")
        throw(at, 2, 6, 5, styles=[RUBY, IVORY, IVORY])
        assert at.table.match.state()["scores"]["Ann"] == 6 + 5 - 2
        throw(at, 2, 6, 5)
        assert (len(at.moves), at.question.answer) == (1, Answer.ODD_DIE)


class TestBluffing:
    def test_nothing_is_read_until_the_challenge_and_then_the_cup_is_lifted(self, at, reader):
        at.start("bluff-2")
        throw(at, 1, 1, 1), at.collect(), at.slam_cup(2, 3, 6)
        at.tap("say 12"), at.wait()
        assert (at.croupier.secret, reader.reads, at.croupier.seen) == (True, 0, None)
        at.tap("challenge"), at.wait(), at.lift_cup(), at.wait()
        assert at.moves == ["say 12", "challenge", "roll 2 3 6"]

    def test_dice_may_be_slid_into_view(self, at):
        at.start("bluff-1", "say 2+2", "challenge")
        at.place(2, MIDDLE), at.wait(), at.place(5, MIDDLE + 200), at.wait()
        assert at.moves[2:] == ["roll 2 5"]

    def test_dice_that_were_uncovered_before_the_tap_are_offered(self, at):
        at.lay(2, 5)
        at.start("bluff-1", "say 2+2", "challenge")
        assert (at.moves[2:], at.guess) == ([], [2, 5])


class TestKeeping:
    @pytest.fixture
    def hand(self, at):
        at.start("yatzy")
        return throw(at, 6, 6, 2, 3, 5)

    def test_dice_left_lying_are_kept_twice_over(self, at, hand):
        again = throw(at, 6, 1, 4, leave=hand[:2])
        throw(at, 3, 3, leave=[hand[0], *again[:2]])
        assert at.moves[1:] == ["keep 6 6", "roll 1 4 6", "keep 1 6 6", "roll 3 3"]

    @pytest.mark.parametrize("pause", [0, 0.6])
    def test_dice_slid_aside_are_kept(self, at, hand, pause):
        kept = at.slide_aside(hand[:2])
        at.wait(pause)
        throw(at, 6, 1, 4, leave=kept)
        assert at.moves[1:] == ["keep 6 6", "roll 1 4 6"]

    def test_none_left_is_none_kept(self, at, hand):
        throw(at, 1, 2, 3, 4, 5)
        assert at.moves[1:] == ["keep", "roll 1 2 3 4 5"]

    def test_a_kept_die_that_is_knocked_over_keeps_its_face(self, at, hand):
        knocked = at.turn(hand[0], 3)
        at.wait(0.6)
        assert at.croupier.remark == questions.SIGNS[Sign.TURNED]
        throw(at, 1, 2, 4, leave=[knocked, hand[1]])
        assert at.moves[1:] == ["keep 6 6", "roll 1 2 4"]

    def test_a_kept_die_that_is_struck_is_still_kept(self, at, hand):
        at.throw_and_strike(1, 2, 4, leave=hand[:2]), at.wait()
        assert at.moves[1:] == ["keep 6 6", "roll 1 2 4"]

    def test_tapped_dice_may_be_lifted_out_and_stay_kept(self, at, hand):
        at.tap("keep 6 6")
        again = throw(at, 5, 1, 4)
        throw(at, 2, 2, leave=again[:1])
        assert at.moves[2:] == ["roll 1 4 5", "keep 5 6 6", "roll 2 2"]

    def test_dice_lifted_out_with_no_tap_are_asked_for_and_the_throw_waits(self, at, hand):
        throw(at, 5, 1, 4), at.wait(2)
        assert (len(at.moves), at.question.answer) == (1, Answer.KEEP)
        at.tap("keep 6 6"), at.wait(0.1)
        assert at.moves[2:] == ["roll 1 4 5"]
        at.tap("keep 5 6 6")
        throw(at, 2, leave=at.dice[:1]), throw(at, 3, leave=at.dice)
        assert at.moves[4:] == ["roll 2 3"]

    def test_a_spare_is_not_taken_for_a_kept_die(self, at):
        at.lay(3)
        at.start("chicago-2")
        spare = at.dice[0]
        throw(at, 3, 4, 5, leave=[spare])
        throw(at, 2, 2, leave=[spare]), at.wait(2)
        assert (at.moves, at.question.answer) == (["roll 3 4 5"], Answer.KEEP)

    def test_a_six_may_be_turned_to_one_where_the_game_says_so(self, at):
        at.start("chicago-2")
        six, _, four = throw(at, 6, 6, 4)
        one = at.turn(six, 1)
        at.wait(0.6)
        [two] = throw(at, 2, leave=[one, four])
        throw(at, 5, leave=[one, two])
        assert at.moves[1:] == ["keep 1 4", "roll 2", "keep 1 2", "roll 5"]

    def test_earlier_dice_are_not_kept_again_and_all_may_be_thrown_afresh(self, at):
        at.start("farkle")
        first = throw(at, 1, 1, 1, 2, 3, 4)[:3]
        second = throw(at, 1, 5, 3, leave=first)[:2]
        throw(at, 5, leave=first + second)
        throw(at, 1, 2, 2, 3, 4, 6)
        assert at.moves[1::2] == ["keep 1 1 1", "keep 1 5", "keep 5"]
        assert at.moves[-1] == "roll 1 2 2 3 4 6"

    def test_dice_set_aside_by_the_rules_may_lie_or_be_lifted_out(self, at):
        at.start("ship-captain-crew")
        ship = throw(at, 6, 1, 1, 2, 3)[:1]
        throw(at, 5, 2, 2, 3, leave=ship)
        throw(at, 4, 6, 6)
        assert at.moves[1:] == ["roll 2 2 3 5", "roll 4 6 6"]


class TestTheStopSpot:
    def test_a_die_slid_there_says_stop(self, at):
        at.start("pig")
        at.slide(*throw(at, 4), to=SPOT), at.wait()
        throw(at, 5)
        assert at.moves == ["roll 4", "stop", "roll 5"]

    def test_a_die_from_the_hand_says_stop_once_and_is_never_a_throw(self, at):
        at.start("pig", "roll 4")
        for _ in range(2):
            at.collect(), at.wait(), at.place(6, SPOT), at.wait()
        assert (at.moves, at.croupier.remark) == (["roll 4", "stop"], questions.SIGNS[Sign.ON_THE_SPOT])

    def test_it_does_not_cut_short_a_question(self, at, reader):
        at.start("pig", "roll 4")
        reader.see(5, doubtful=True)
        at.slide(*throw(at, 5), to=SPOT), at.wait()
        assert (at.moves, at.guess) == (["roll 4"], [5])

    def test_a_die_that_rolls_there_is_a_throw(self, at):
        at.eyes.sight = replace(at.eyes.sight, stop=Spot(MIDDLE.real * ZOOM, MIDDLE.imag * ZOOM, 250 * ZOOM))
        at.start("pig", "roll 4")
        throw(at, 5)
        assert at.moves == ["roll 4", "roll 5"]


class TestAThrowThatGoesWrong:
    def test_too_many_dice_are_thrown_again_and_taking_one_away_does_not_do(self, at):
        at.start("luck")
        dice = throw(at, 1, 2, 3, 4)
        at.collect(leave=dice[:3]), at.wait()
        assert (at.moves, asked(at)) == ([], "That is too many dice. Throw again.")
        throw(at, 4, 5, 6)
        assert at.moves == ["roll 4 5 6"]

    def test_a_missing_die_is_asked_for_after_two_seconds_and_the_others_stay(self, at):
        at.start("luck")
        throw(at, 2, 5), at.wait(1.4)
        assert at.question is None
        at.wait(0.6)
        assert ("missing" in asked(at), at.guess) == (True, [2, 5])
        throw(at, 6, leave=at.dice)
        assert (at.moves, at.question) == (["roll 2 5 6"], None)

    def test_a_leaning_die_is_thrown_again_alone(self, at):
        at.start("luck")
        at.throw_one_leaning(2, 5, 4), at.wait()
        dice = at.dice
        assert (at.moves, "leaning" in asked(at)) == ([], True)
        throw(at, 6, leave=dice[:2])
        assert at.moves == ["roll 2 5 6"]

    @pytest.mark.parametrize(("faces", "moves"), [([2, 6], ["roll 2 6"]), ([6], [])])
    def test_a_spare_that_is_struck_never_counts_even_if_a_die_is_missing(self, at, faces, moves):
        at.lay(3)
        at.start("chicago-1")
        at.throw_and_strike(*faces, leave=at.dice), at.wait(2.4)
        assert (at.moves, at.guess) == (moves, faces)

    def test_a_spare_that_is_struck_over_raises_a_question(self, at):
        at.lay(3)
        at.start("chicago-1")
        at.throw_and_strike(2, 6, leave=at.dice, tips_to=5), at.wait()
        assert (at.moves, len(at.guess), mark_on(at.dice[0])) == ([], 2, "5")

    def test_a_doubtful_face_stays_asked_until_a_tap_or_a_new_throw(self, at, reader):
        at.start("luck")
        reader.see(4, doubtful=True)
        throw(at, 2, 5, 4), at.collect(), at.wait()
        assert (at.moves, asked(at), at.guess) == ([], "Is this right?", [2, 4, 5])
        assert at.eyes.lessons == [at.croupier.seen.throw]
        at.tap("roll 2 4 5")
        throw(at, 4, 1, 1), throw(at, 3, 3, 6)
        assert at.moves == ["roll 2 4 5", "roll 3 3 6"]

    def test_dice_that_cannot_be_read_at_all_are_remarked_on(self, at, reader):
        at.start("pig")
        throw(at, 5)
        reader.see(4)
        throw(at, 4)
        assert (at.moves, at.croupier.remark) == (["roll 5"], questions.SIGNS[Sign.UNREAD])

    def test_something_that_never_comes_to_rest_is_remarked_on(self, at):
        at.start("pig")
        at.film(6.5, lambda seconds: {"dice": [at.die(3, MIDDLE + 90 * 1j ** (3 * seconds))]})
        assert at.croupier.remark == questions.RESTLESS
        at.wait()
        assert at.croupier.remark != questions.RESTLESS


class TestThrowsAndTaps:
    def test_a_throw_before_a_choice_is_held_and_offered(self, at):
        at.start("one-to-twenty", "roll 1 1 1")
        throw(at, 2, 3, 6)
        assert at.croupier.remark == questions.HELD
        at.tap("solve 1*1*1"), at.wait(0.1), at.tap("stop"), at.wait(0.1)
        assert (at.moves[-1], at.question.text, at.guess) == ("stop", questions.TOO_EARLY, [2, 3, 6])

    @pytest.mark.parametrize(
        ("game", "before", "choice"),
        [
            ("banker", [], "bet 1"),
            ("multiplication", ["roll 2"], "pick 1"),
            ("arithmetic", ["roll 2"], "pick +"),
        ],
    )
    def test_a_throw_that_would_help_the_choice_is_void(self, at, game, before, choice):
        at.start(game, *before, players=["Ann", "Bo"])
        throw(at, 6)
        while not at.table.match.prompt.throwing:
            at.tap(choice)
        at.wait()
        assert (at.moves[-1], at.question, at.croupier.remark) == (choice, None, questions.VOID)
        throw(at, 3)
        assert (at.moves[-1], at.croupier.remark) == ("roll 3", None)

    def test_a_throw_that_is_typed_as_it_lands_counts_once(self, at):
        at.start("luck")
        at.throw(1, 4, 5), at.tap("roll 1 4 5"), at.wait(1)
        assert at.moves == ["roll 1 4 5"]

    def test_a_throw_that_is_in_the_air_when_another_is_typed_is_asked_about(self, at):
        at.start("luck")
        see = at.viewer

        def type_once_dice_roll(*frame):
            see(*frame)
            if at.croupier.state is State.ROLLING and not at.moves:
                at.tap("roll 1 1 1")

        at.viewer = type_once_dice_roll
        throw(at, 2, 3, 6)
        assert (at.moves, at.question.text) == (["roll 1 1 1"], questions.OVERTAKEN)

    def test_a_throw_that_is_typed_after_the_camera_counts_once_unless_one_insists(self, at):
        at.start("luck")
        throw(at, 1, 4, 5)
        with pytest.raises(Refusal, match="already counted"):
            at.tap("roll 5 4 1")
        at.tap("roll 5 4 1")
        assert len(at.moves) == 2

    def test_nothing_is_read_during_a_pause_or_counted_after_it(self, at, reader):
        at.start("luck")
        at.table.pause(True)
        reads = reader.reads
        throw(at, 1, 4, 5)
        assert reader.reads == reads
        at.skip(600), at.wait(0.1), at.table.pause(False), at.wait()
        assert (at.moves, at.question) == ([], None)
        throw(at, 2, 3, 6)
        assert at.moves == ["roll 2 3 6"]

    def test_after_three_idle_minutes_throws_are_confirmed_until_one_is(self, at):
        at.start("pig")
        at.skip(170), throw(at, 2), at.skip(181), throw(at, 3), throw(at, 4)
        assert (at.moves, at.question.text, at.guess) == (["roll 2"], questions.AFTER_A_BREAK, [4])
        at.tap("roll 4"), throw(at, 5)
        assert at.moves == ["roll 2", "roll 4", "roll 5"]
