from dataclasses import replace

import cv2
import pytest

from companion.rendering.simulated_table.toss import IVORY, MIDDLE, RUBY
from companion.rendering.styles import LETTERS
from companion.table.camera.questions import Answer
from companion.vision.watcher.evidence import State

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
UNSEEN_THROWS = {
    "from under a cup": lambda at, *faces: (at.collect(), at.slam_cup(*faces), at.wait(), at.lift_cup()),
    "dropped by a child": lambda at, *faces: at.drop(*faces),
    "dropped by a hand that stays in view": lambda at, *faces: at.drop(*faces, lingers_at=760 + 720j),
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
        at.roll(1, 4, 5)
        at.undo()
        at.wave()
        assert (at.moves, at.question) == ([], None)
        at.tap("roll 1 1 1")
        at.undo()
        at.roll(2, 3, 6)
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

    def test_so_are_dice_from_under_a_cup_if_none_had_been_taken_up(self, at):
        at.start("luck")
        at.slam_cup(2, 3, 6), at.wait(), at.lift_cup(), at.wait(0.6)
        assert (at.moves, at.guess) == ([], [2, 3, 6])


class TestWhatIsAThrow:
    def test_the_same_faces_again_and_every_state_is_shown(self, at):
        at.start("luck")
        states, see = set(), at.viewer
        at.viewer = lambda *frame: (see(*frame), states.add(at.croupier.state))
        at.roll(2, 2, 5), at.roll(2, 2, 5)
        assert (at.moves, states) == (["roll 2 2 5"] * 2, set(State))

    @pytest.mark.parametrize("way", UNSEEN_THROWS)
    @pytest.mark.parametrize(("game", "faces"), [("luck", (2, 3, 6)), ("pig", (5,))])
    def test_dice_that_are_not_seen_to_roll_once_that_is_known_as_the_table_s_way(self, at, game, faces, way):
        at.lay(*[4, 1, 5][: len(faces)])
        at.start(game)
        throws, typed = [faces, [face - 1 for face in faces]] * 3, []
        for made, throw in enumerate(throws):
            UNSEEN_THROWS[way](at, *throw), at.wait(2.2)
            if len(at.moves) == made:
                assert at.question or at.croupier.remark
                typed.append(made), at.tap(f"roll {' '.join(map(str, throw))}")
        assert at.moves == [f"roll {' '.join(map(str, each))}" for each in throws]
        assert len(set(typed) - {0, 1}) <= 1

    def test_dice_among_chips_that_come_and_go(self, at):
        at.start("lcr")
        see, chips = at.viewer, []

        def see_with_chips(picture, seconds):
            for chip in chips:
                cv2.circle(picture, chip, 26, (30, 30, 200), cv2.FILLED, cv2.LINE_AA)
                cv2.circle(picture, chip, 14, (205, 225, 230), cv2.FILLED, cv2.LINE_AA)
            see(picture, seconds)

        at.viewer = see_with_chips
        for faces, chip in (((4, 5, 1), (100, 100)), ((2, 6, 6), (540, 380))):
            at.roll(*faces), at.wave(), chips.append(chip), at.wave(), at.wait(2.4)
        assert (at.moves, at.question) == (["roll 1 4 5", "roll 2 6 6"], None)

    def test_dice_one_after_another(self, at):
        at.start("luck")
        for face in (6, 2, 3):
            assert (at.moves, at.question) == ([], None)
            at.roll(face, leave=at.dice)
        assert at.moves == ["roll 2 3 6"]

    def test_two_dice_while_the_third_lies_untouched(self, at):
        at.lay(1, 2, 3)
        at.start("lcr", "roll 5 1 1", "roll 1 1 1", "roll 1 1 1")
        at.roll(4, 6, leave=at.dice[:1])
        assert at.moves[3:] == ["roll 4 6"]

    def test_letter_dice_count_only_in_a_game_that_has_them(self, at):
        letters = [replace(IVORY, marks=LETTERS)] * 3
        at.start("lcr")
        at.roll("L", "R", 1, styles=letters)
        assert at.guess == [".", "L", "R"]
        at.start("luck")
        at.roll("L", "R", 1, styles=letters), at.wait()
        assert (at.moves, at.asked) == ([], "Is this right?")

    def test_the_die_of_another_colour_is_written_last_or_asked_for(self, at):
        at.start("odd-colour")
        at.roll(2, 6, 5, styles=[RUBY, IVORY, IVORY])
        assert at.table.match.state()["scores"]["Ann"] == 6 + 5 - 2
        at.roll(2, 6, 5)
        assert (len(at.moves), at.question.answer) == (1, Answer.ODD_DIE)


class TestBluffing:
    def test_nothing_is_read_until_the_challenge_and_then_the_cup_is_lifted(self, at, reader):
        at.start("bluff-2")
        at.roll(1, 1, 1), at.collect(), at.slam_cup(2, 3, 6)
        at.tap("say 12"), at.wait()
        assert (at.croupier.secret, reader.reads, at.croupier.last_throw) == (True, 0, None)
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
