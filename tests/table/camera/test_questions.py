"""Questions, the throws that wait behind them, and taps that cross them."""

import pytest
from msgspec import structs

from companion.messages import Refusal
from companion.store.records import Source
from companion.table.camera import questions
from companion.table.camera.questions import Answer
from companion.vision.reader.reading import Reading

SPLIT = {"chance": 0.6, "chance_of_none": 0.4, "rolled_ago": None}


@pytest.fixture
def doubted(told):
    told.start("luck")
    told.roll(2, 5, 4, by="Ann", doubtful=True)
    return told


class TestAnOpenQuestion:
    @pytest.mark.parametrize("arm", ["Ann", "Bo"])
    def test_it_stays_and_the_next_throw_waits_behind_it(self, doubted, arm):
        doubted.roll(3, 3, 6, by=arm)
        assert (doubted.moves, doubted.guess, doubted.croupier.remark) == ([], [2, 4, 5], questions.QUEUED)
        doubted.tap("roll 2 4 5"), doubted.wait()
        assert doubted.movers == [("Ann", "roll 2 4 5"), ("Bo", "roll 3 3 6")]
        assert [move.source for move in doubted.table.match.moves] == ["tablet", "camera"]

    def test_typing_a_later_throw_settles_both_and_says_so(self, told):
        told.start("luck")
        told.roll(2, 5, 4, **SPLIT), told.roll(3, 3, 6), told.tap("roll 3 3 6"), told.wait()
        assert (told.moves, told.question, told.croupier.remark) == (["roll 3 3 6"], None, questions.LEFT_OUT)

    def test_a_typed_throw_is_the_later_one_that_it_matches_and_not_a_part_of_it_in_question(self, told):
        told.start("yatzy", "roll 1 3 3 5 6")
        told.roll(3, 6, by="Ann", kept=(1, 3, 5), chance=0.3), told.roll(6, 3, 6, by="Ann", kept=(3, 3))
        told.tap("keep 3 3", "roll 3 6 6"), told.wait(1)
        assert (told.moves[1:], told.question) == (["keep 3 3", "roll 3 6 6"], None)

    @pytest.mark.parametrize(("arm", "moves"), [("Ann", ["roll 3 3 6"]), ("Bo", [])])
    def test_only_the_same_player_can_make_the_new_throw_that_was_asked_for(self, told, arm, moves):
        told.start("luck")
        told.roll(1, 2, 3, 5, by="Ann"), told.roll(3, 3, 6, by=arm)
        assert (told.moves, told.croupier.remark) == (
            moves,
            questions.REPLACED if moves else questions.QUEUED,
        )

    def test_stop_does_not_discard_it_until_it_is_tapped_again(self, told):
        told.start("pig", "roll 5")
        told.roll(1, doubtful=True)
        with pytest.raises(Refusal, match="in question"):
            told.tap("stop")
        assert (told.moves, told.guess) == (["roll 5"], [1])
        told.tap("stop"), told.wait()
        assert (told.moves[1:], told.question, told.croupier.remark) == (["stop"], None, questions.LEFT_OUT)


class TestThrowAgain:
    def test_a_throw_that_was_meant_in_its_place_counts(self, doubted):
        doubted.roll(3, 3, 6, by="Ann"), doubted.dismiss()
        assert doubted.movers == [("Ann", "roll 3 3 6")]

    def test_the_next_players_throws_wait_for_their_own_turns(self, told):
        told.start("luck")
        for name in ("Ann", "Bo", "Cy"):
            told.roll(1, 1, 1, by=name)
        told.roll(2, 5, 4, by="Ann", doubtful=True), told.roll(3, 3, 6, by="Bo"), told.roll(4, 4, 6, by="Cy")
        told.dismiss()
        assert (told.moves[3:], told.croupier.remark.params) == ([], {"name": "Bo", "other": "Ann"})
        told.roll(1, 2, 6, by="Ann")
        assert told.movers[3:] == [("Ann", "roll 1 2 6"), ("Bo", "roll 3 3 6"), ("Cy", "roll 4 4 6")]

    def test_a_throw_by_an_arm_that_is_not_known_is_asked_about(self, doubted):
        doubted.roll(3, 3, 6), doubted.dismiss()
        assert (doubted.moves, doubted.question.answer) == ([], Answer.PLAYER)
        doubted.name("Bo"), doubted.roll(1, 2, 6)
        assert doubted.movers == [("Ann", "roll 1 2 6"), ("Bo", "roll 3 3 6")]

    def test_a_double_tap_drops_one_throw(self, doubted):
        number = doubted.croupier.last_throw.throw.number
        doubted.roll(3, 3, 6, by="Ann", doubtful=True)
        doubted.croupier.answer(number, None), doubted.croupier.answer(number, None)
        assert doubted.guess == [3, 3, 6]


class TestSplitEvidence:
    @pytest.mark.parametrize(("option", "moves"), [(0, ["roll 2 4 5"]), (None, [])])
    def test_one_tap_says_whether_it_was_thrown(self, told, option, moves):
        told.start("luck")
        told.roll(2, 5, 4, **SPLIT)
        assert (told.moves, told.asked) == ([], "Was this thrown?")
        told.answer(option)
        assert (told.moves, told.question) == (moves, None)

    @pytest.mark.parametrize(
        ("option", "moves"), [(0, ["keep 6", "roll 1 2 4 6"]), (1, ["keep 6 6", "roll 1 2 4"])]
    )
    def test_the_two_best_keeps_are_offered(self, told, option, moves):
        told.start("yatzy", "roll 6 6 2 3 5")
        rival = told.roll(1, 2, 4, kept=(6, 6), taken=(2, 3, 5), chance=0.4, chance_of_none=1)
        told.roll(1, 2, 4, 6, kept=(6,), taken=(6, 2, 3, 5), chance=0.6, rival=rival, number=rival.number)
        assert [each.kept for each in told.question.options] == [(6,), (6, 6)]
        told.answer(option)
        assert told.moves[1:] == moves

    def test_an_option_that_was_not_offered_is_refused(self, doubted):
        with pytest.raises(Refusal, match="no answer"):
            doubted.answer(0)

    def test_a_die_that_may_lean_can_be_called_flat(self, told):
        told.start("luck")
        told.roll(2, 5, 4, leaning=[4]), told.answer(0)
        assert told.moves == ["roll 2 4 5"]

    @pytest.mark.parametrize(("game", "faces"), [("luck", (2, 5)), ("pig", ())])
    def test_or_be_thrown_again_by_itself(self, told, game, faces):
        told.start(game)
        throw = told.roll(*faces, 4, leaning=[4])
        told.answer(1)
        assert (told.moves, "missing" in told.asked) == ([], True)
        told.roll(*faces, 6, number=throw.number)
        assert told.moves == [" ".join(map(str, ["roll", *faces, 6]))]

    def test_a_question_withdraws_itself_when_the_dice_are_ruled_out(self, told):
        told.start("luck")
        throw = told.roll(2, 5, 4, **SPLIT)
        told.report(structs.replace(throw, chance=0.02, chance_of_none=0.98))
        assert (told.moves, told.question, told.croupier.remark) == ([], None, questions.MOVED)

    def test_and_when_the_awaited_player_throws_after_somebody_has_passed_the_dice(self, told):
        told.start("luck")
        told.roll(1, 1, 1, by="Ann"), told.roll(2, 5, 4, by="Ann", **SPLIT), told.roll(3, 3, 6, by="Bo")
        assert (told.movers[1:], told.question) == ([("Bo", "roll 3 3 6")], None)

    def test_a_throw_that_has_been_played_is_not_played_for_a_later_report(self, told):
        told.start("luck")
        throw = told.roll(2, 5, 4)
        told.report(structs.replace(throw, reading=Reading(throw.reading.dice, sure=True)))
        assert told.moves == ["roll 2 4 5"]


class TestTypedDice:
    def test_a_die_that_was_typed_under_a_cup_does_not_count_when_it_shows(self, told):
        told.start("pig")
        told.roll(5), told.tap("roll 4"), told.wait(20), told.roll(4, rolled_ago=None)
        assert (told.moves, told.croupier.remark) == (["roll 5", "roll 4"], questions.SEEN_TWICE)
        told.roll(4, rolled_ago=None)
        assert told.moves == ["roll 5", "roll 4", "roll 4"]

    def test_one_that_is_seen_to_roll_afterwards_is_another(self, told):
        told.start("pig")
        told.tap("roll 4"), told.roll(4)
        assert told.moves == ["roll 4", "roll 4"]

    def test_a_missing_die_that_was_tapped_is_no_second_throw_when_it_shows(self, told):
        told.start("yatzy")
        told.roll(6, 6, 2, 3), told.tap("roll 6 6 2 3 5"), told.roll(5, rolled_ago=None, kept=(6, 6, 2, 3))
        assert (told.moves, told.question) == (["roll 2 3 5 6 6"], None)

    def test_a_typed_throw_is_not_asked_about_however_often_the_frames_come_and_go(self, told):
        told.start("luck")
        told.silence(), told.tap("roll 4 4 6")
        for _ in range(3):
            told.silence(), told.wait(0.2)
        told.roll(4, 4, 6, was_missed=True, rolled_ago=None)
        assert (told.moves, told.question) == (["roll 4 4 6"], None)


class TestWithoutFrames:
    @pytest.fixture
    def backed_up(self, told):
        told.start("pig")
        told.roll(5), told.roll(6), told.roll(3, doubtful=True), told.roll(4)
        return told

    def test_an_answer_lets_the_waiting_throws_be_played(self, backed_up):
        backed_up.tap("roll 3"), backed_up.silence(1), backed_up.tap("roll 2"), backed_up.wait(1)
        assert backed_up.moves == ["roll 5", "roll 6", "roll 3", "roll 4", "roll 2"]

    def test_nothing_that_is_typed_gets_ahead_of_them(self, backed_up):
        backed_up.tap("roll 3", "roll 2"), backed_up.wait(1)
        assert backed_up.moves == ["roll 5", "roll 6", "roll 3", "roll 4", "roll 2"]

    @pytest.mark.parametrize(
        "break_off", [lambda told: told.restart(), lambda told: told.croupier.look_away()]
    )
    def test_they_outlast_a_restart_and_a_new_sender(self, backed_up, break_off):
        break_off(backed_up), backed_up.silence()
        assert (backed_up.asked, backed_up.guess) == ("Is this right?", [3])
        backed_up.tap("roll 3"), backed_up.silence()
        assert backed_up.moves == ["roll 5", "roll 6", "roll 3", "roll 4"]

    def test_so_do_the_arms_that_have_been_learnt(self, told):
        told.start("pig")
        told.roll(5, by="Ann"), told.restart(), told.roll(3, by="Bo")
        assert told.moves == ["roll 5", "stop", "roll 3"]

    def test_dice_that_were_thrown_while_nobody_watched_are_said_not_to_count(self, told):
        told.start("luck")
        told.roll(1, 2, 3), told.restart()
        lying = {"was_there": True, "chance": 0, "chance_of_none": 1, "rolled_ago": None}
        told.roll(1, 2, 3, **lying)
        assert told.croupier.remark is None
        told.roll(2, **lying)
        assert told.croupier.remark is None
        told.roll(4, 4, 6, **lying)
        assert (len(told.moves), told.croupier.remark) == (1, questions.WERE_THERE)


@pytest.mark.parametrize(("source", "moves"), [(Source.SIMULATION, ["roll 4"]), (Source.CAMERA, [])])
def test_the_simulated_table_does_not_doubt_its_own_throw_after_a_break(told, source, moves):
    told.croupier.source = source
    told.start("pig")
    told.silence(200), told.roll(4)
    assert told.moves == moves
