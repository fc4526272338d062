"""Who threw, and throws that come before the game is ready for them."""

import pytest
from msgspec import structs

from companion.messages import Refusal
from companion.rendering.simulated_table.arm import FAMILY
from companion.table.camera import questions
from companion.table.camera.questions import Answer
from tests.correcting import correction
from tests.table.camera.script import ARMS

STRANGER = structs.replace(ARMS["Ann"], side=150, hand=(-60, -70, -60))
STRAIGHT = (2, 3, 4, 5, 6)


@pytest.fixture
def pig(told):
    """Everybody has had a turn, and Ann has thrown a 5."""
    told.start("pig")
    for name in ARMS:
        told.roll(1, by=name)
    told.roll(5, by="Ann")
    return told


def test_the_arms_that_the_camera_sees_tell_the_players_apart(at):
    at.start("pig")
    for side, person, face in [(90, 0, 5), (90, 0, 6), (200, 1, 1), (330, 2, 4), (90, 0, 2)]:
        at.side, at.person = side, FAMILY[person]
        at.roll(face)
    assert at.moves == ["roll 5", "roll 6", "stop", "roll 1", "roll 4", "stop", "roll 2"]


class TestWhereAStopIsLegal:
    def test_the_next_player_s_throw_is_that_stop_from_the_first_round_on(self, told):
        told.start("pig")
        told.roll(5, by="Ann"), told.roll(6, by="Ann"), told.roll(1, by="Bo")
        assert told.moves == ["roll 5", "roll 6", "stop", "roll 1"]
        assert told.croupier.remark.params == {"name": "Bo", "other": "Ann"}

    @pytest.mark.parametrize("arm", [STRANGER, "Cy"])
    @pytest.mark.parametrize(
        ("player", "moves"), [("Ann", ["roll 3"]), ("Bo", ["stop", "roll 3"]), ("Cy", [])]
    )
    def test_another_arm_is_asked_about(self, pig, arm, player, moves):
        pig.roll(3, by=arm)
        assert (pig.moves[4:], pig.question.players) == ([], ("Ann", "Bo", "Cy"))
        pig.name(player)
        assert (pig.moves[4:], pig.question) == (moves, None)

    def test_on_a_sofa_the_hand_tells_what_the_side_does_not(self, told):
        told.start("pig", players=["Ann", "Bo"])
        bo = structs.replace(ARMS["Bo"], side=ARMS["Ann"].side + 10)
        told.roll(5, by="Ann"), told.roll(3, by=bo)
        assert (told.moves, told.question.answer) == (["roll 5"], Answer.PLAYER)
        told.name("Bo"), told.roll(1, by=bo), told.roll(4, by="Ann"), told.roll(2, by=bo)
        assert told.moves[4:] == ["roll 4", "stop", "roll 2"]

    def test_with_a_robot_next_another_person_s_throw_busts_nobody(self, told):
        told.start("pig", players=["Ann", "Bo", "Robo"], robots={"Robo": "good"})
        told.roll(1, by="Ann"), told.roll(6, by="Bo"), told.roll(1, by="Ann")
        assert (told.moves, told.question.answer) == (["roll 1", "roll 6"], Answer.PLAYER)
        told.name("Ann")
        assert (len(told.moves), "does not count" in told.croupier.remark.id) == (2, True)

    def test_a_parent_who_throws_for_a_child_is_asked_about_once(self, pig):
        pig.roll(3, by="Cy"), pig.name("Ann"), pig.roll(2, by="Ann"), pig.roll(4, by="Cy")
        assert (pig.moves[4:], pig.question) == (["roll 3", "roll 2", "roll 4"], None)

    @pytest.mark.parametrize("arm", ["Ann", None])
    def test_one_who_throws_for_all_is_never_asked(self, told, arm):
        told.start("pig")
        told.roll(4, by=arm), told.tap("stop")
        for face in (5, 1, 1, 2, 3):
            told.roll(face, by=arm)
        assert (len(told.moves), told.moves.count("stop"), told.question) == (7, 1, None)

    def test_a_stop_that_is_undone_teaches_no_arm(self, told):
        told.start("pig")
        told.roll(5, by="Ann"), told.roll(4, by="Cy"), told.undo(), told.undo(), told.tap("stop")
        told.roll(1, by="Bo"), told.roll(1, by="Cy"), told.roll(2, by="Ann"), told.roll(6, by="Cy")
        assert told.question.answer is Answer.PLAYER

    def test_a_tap_on_stop_answers_the_question_too(self, pig):
        pig.roll(3, by=STRANGER), pig.tap("stop"), pig.wait()
        assert pig.moves[4:] == ["stop", "roll 3"]

    def test_an_answer_to_no_question_is_refused(self, pig):
        with pytest.raises(Refusal, match="Nobody is asking"):
            pig.name("Bo")


class TestWhereAChoiceIsOwed:
    @pytest.fixture
    def early(self, told):
        """Ann has a straight, and Bo has not waited for her to pick it."""
        told.start("yatzy")
        told.roll(*STRAIGHT, by="Ann"), told.roll(1, 1, 6, 2, 4, by="Bo", taken=STRAIGHT)
        return told

    def test_a_straight_is_safe_and_the_next_player_s_throws_wait_in_order(self, early):
        assert (len(early.moves), early.question, early.croupier.remark.params["name"]) == (1, None, "Bo")
        early.roll(1, 3, 3, by="Bo", kept=(1, 1), taken=(6, 2, 4))
        early.tap("pick large-straight"), early.wait()
        assert early.moves[2:] == ["roll 1 1 2 4 6", "keep 1 1", "roll 1 3 3"]

    def test_a_straight_is_safe_from_one_who_has_once_thrown_for_its_owner(self, told):
        told.start("yatzy", players=["Ann", "Bo"])
        for arm, box in [("Ann", "ones"), ("Ann", "ones"), ("Ann", "twos")]:
            told.roll(1, 1, 2, 2, 6, by=arm), told.tap(f"pick {box}")
        told.roll(*STRAIGHT, by="Bo"), told.roll(1, 1, 6, 2, 4, by="Ann", taken=STRAIGHT)
        assert told.movers[6:] == [("Bo", "roll 2 3 4 5 6")]

    def test_a_throw_that_had_to_be_confirmed_is_still_its_thrower_s(self, told):
        told.start("yatzy")
        told.roll(*STRAIGHT, by="Ann")
        told.roll(1, 1, 6, 2, 4, by="Bo", taken=STRAIGHT, chance=0.7, chance_of_none=0.3), told.answer(0)
        told.tap("pick large-straight"), told.wait()
        assert told.movers[1:] == [("Ann", "pick large-straight"), ("Bo", "roll 1 1 2 4 6")]

    def test_kept_dice_show_that_the_turn_goes_on_whoever_throws(self, told):
        told.start("yatzy")
        told.roll(6, 6, 1, 2, 4, by="Ann"), told.roll(6, 3, 3, by="Bo", kept=(6, 6), taken=(1, 2, 4))
        assert told.moves[1:] == ["keep 6 6", "roll 3 3 6"]

    def test_a_correction_leaves_the_waiting_throw_waiting(self, early):
        early.table.correct(correction(early.table, 1, "roll 1 2 3 4 5")), early.wait()
        early.tap("pick small-straight"), early.wait()
        assert early.moves == ["roll 1 2 3 4 5", "pick small-straight", "roll 1 1 2 4 6"]

    def test_an_undo_drops_the_waiting_throw_and_says_so(self, early):
        early.undo(), early.wait()
        assert (early.moves, early.croupier.remark) == ([], questions.DROPPED)
