"""Who threw, and throws that come before the game is ready for them."""

import pytest

from companion.messages import Refusal
from companion.rendering.simulated_table.toss import place_of
from companion.rendering.simulated_table.tray import DIE_SIZE
from companion.table.camera import questions
from companion.table.camera.questions import Answer
from tests.correcting import correction

ANN, BO, CY = 90, 200, 330
BETWEEN_ANN_AND_BO = 140


def roll(at, side, *faces, **how):
    at.side = side
    return at.roll(*faces, **how)


def answer(at, player):
    at.croupier.name_the_thrower(player, at.table.version)


@pytest.fixture
def pig(at):
    """Everybody has had a turn, and Ann has thrown a 5."""
    at.start("pig")
    roll(at, ANN, 1), roll(at, BO, 1), roll(at, CY, 1), roll(at, ANN, 5)
    return at


class TestWhereAStopIsLegal:
    def test_the_next_player_s_throw_is_that_stop_from_the_first_round_on(self, at):
        at.start("pig")
        roll(at, ANN, 5), roll(at, ANN, 6), roll(at, BO, 1)
        assert at.moves == ["roll 5", "roll 6", "stop", "roll 1"]
        assert (at.table.match.state()["scores"]["Ann"], at.croupier.remark.params) == (
            11,
            {"name": "Bo", "other": "Ann"},
        )

    @pytest.mark.parametrize("side", [BETWEEN_ANN_AND_BO, CY])
    @pytest.mark.parametrize(
        ("player", "moves"), [("Ann", ["roll 3"]), ("Bo", ["stop", "roll 3"]), ("Cy", [])]
    )
    def test_another_side_is_asked_about(self, pig, side, player, moves):
        roll(pig, side, 3)
        assert (pig.moves[4:], pig.question.answer, pig.question.players) == (
            [],
            Answer.PLAYER,
            ["Ann", "Bo", "Cy"],
        )
        answer(pig, player)
        assert (pig.moves[4:], pig.question) == (moves, None)

    def test_a_parent_who_throws_for_a_child_is_asked_about_once(self, pig):
        roll(pig, CY, 3), answer(pig, "Ann"), roll(pig, ANN, 2), roll(pig, CY, 4)
        assert (pig.moves[4:], pig.question) == (["roll 3", "roll 2", "roll 4"], None)

    def test_one_who_throws_for_all_is_never_asked(self, at):
        at.start("pig")
        at.roll(4), at.tap("stop"), at.roll(5), at.roll(1), at.roll(1), at.roll(2), at.roll(3)
        assert (len(at.moves), at.moves.count("stop"), at.question) == (7, 1, None)

    def test_a_stop_that_is_undone_teaches_no_side(self, at):
        at.start("pig")
        roll(at, ANN, 5), roll(at, CY, 4), at.undo(), at.undo(), at.tap("stop"), roll(at, BO, 1)
        roll(at, CY, 1), roll(at, ANN, 2), roll(at, CY, 6)
        assert at.question.answer is Answer.PLAYER

    def test_a_tap_on_stop_answers_the_question_too(self, pig):
        roll(pig, BETWEEN_ANN_AND_BO, 3), pig.tap("stop"), pig.wait(0.1)
        assert pig.moves[4:] == ["stop", "roll 3"]

    def test_an_answer_to_no_question_is_refused(self, pig):
        with pytest.raises(Refusal, match="Nobody is asking"):
            answer(pig, "Bo")


class TestWhereAChoiceIsOwed:
    def test_a_straight_is_safe_and_the_next_player_s_throws_wait_in_order(self, at):
        at.start("yatzy")
        roll(at, ANN, 2, 3, 4, 5, 6)
        hand = roll(at, BO, 1, 1, 6, 2, 4)
        assert (len(at.moves), at.question, at.croupier.remark.params["name"]) == (1, None, "Bo")
        roll(at, BO, 1, 3, 3, leave=hand[:2])
        at.tap("pick large-straight"), at.wait(0.1)
        assert at.moves[2:] == ["roll 1 1 2 4 6", "keep 1 1", "roll 1 3 3"]
        roll(at, BO, 2, 5, leave=at.dice[:3])
        assert at.moves[5:] == ["keep 1 1 1", "roll 2 5"]

    def test_kept_dice_show_that_the_turn_goes_on_whoever_throws(self, at):
        at.start("yatzy")
        hand = roll(at, ANN, 6, 6, 1, 2, 4)
        roll(at, BO, 6, 3, 3, leave=hand[:2])
        assert at.moves[1:] == ["keep 6 6", "roll 3 3 6"]

    def test_a_die_that_lands_unseen_just_where_its_like_lay_is_not_taken_for_kept(self, at):
        at.start("yatzy")
        six = roll(at, ANN, 2, 3, 4, 5, 6)[-1]
        thrown = roll(at, BO, 6, 6, 1, 2, 4)
        assert min(abs(place_of(cube) - place_of(six)) for cube in thrown[:2]) < DIE_SIZE / 4
        assert (len(at.moves), at.question.answer) == (1, Answer.KEEP)

    def test_a_correction_leaves_the_waiting_throw_waiting(self, at):
        at.start("yatzy")
        roll(at, ANN, 2, 3, 4, 5, 5), roll(at, BO, 1, 1, 6, 2, 4)
        at.table.correct(correction(at.table, 1, "roll 2 3 4 5 6")), at.wait()
        at.tap("pick large-straight"), at.wait()
        assert at.moves == ["roll 2 3 4 5 6", "pick large-straight", "roll 1 1 2 4 6"]

    def test_an_undo_drops_the_waiting_throw_and_says_so(self, at):
        at.start("yatzy")
        roll(at, ANN, 2, 3, 4, 5, 6), roll(at, BO, 1, 1, 6, 2, 4), at.undo(), at.wait()
        assert (at.moves, at.croupier.remark) == ([], questions.DROPPED)


class TestAnOpenQuestion:
    @pytest.fixture
    def doubted(self, at, reader):
        at.start("luck")
        reader.see(4, doubtful=True)
        roll(at, ANN, 2, 5, 4)
        return at

    @pytest.mark.parametrize("side", [ANN, BO])
    def test_it_stays_and_the_next_throw_waits_behind_it(self, doubted, side):
        roll(doubted, side, 3, 3, 6)
        assert (doubted.moves, doubted.guess, doubted.croupier.remark) == ([], [2, 4, 5], questions.QUEUED)
        doubted.tap("roll 2 4 5"), doubted.wait(0.1)
        assert [(move.player, move.source) for move in doubted.table.match.moves] == [
            ("Ann", "tablet"),
            ("Bo", "camera"),
        ]
        assert doubted.moves == ["roll 2 4 5", "roll 3 3 6"]

    def test_a_throw_that_was_meant_in_its_place_counts_once_it_is_dismissed(self, doubted):
        roll(doubted, ANN, 3, 3, 6), doubted.croupier.dismiss()
        assert doubted.moves == ["roll 3 3 6"]

    def test_typing_the_later_throw_settles_both(self, doubted):
        roll(doubted, ANN, 3, 3, 6), doubted.tap("roll 3 3 6"), doubted.wait()
        assert (doubted.moves, doubted.question) == (["roll 3 3 6"], None)

    @pytest.mark.parametrize(("side", "moves"), [(ANN, ["roll 3 3 6"]), (BO, [])])
    def test_only_the_same_player_can_make_the_new_throw_that_was_asked_for(self, at, side, moves):
        at.start("luck")
        roll(at, ANN, 1, 2, 3, 5), roll(at, side, 3, 3, 6)
        assert (at.moves, at.croupier.remark) == (moves, questions.REPLACED if moves else questions.QUEUED)
