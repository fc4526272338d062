import pytest

from companion.messages import Refusal
from companion.rendering.simulated_table.toss import MIDDLE, mark_on
from companion.table.camera import questions
from companion.table.camera.questions import DOUBTS, Doubt
from companion.vision.watcher.evidence import State
from companion.vision.watcher.throws import Sign


class TestAThrowThatGoesWrong:
    def test_too_many_dice_are_thrown_again_and_taking_one_away_does_not_do(self, at):
        at.start("luck")
        dice = at.roll(1, 2, 3, 4)
        at.collect(leave=dice[:3]), at.wait()
        assert (at.moves, at.asked) == ([], "That is too many dice. Throw again.")
        at.roll(4, 5, 6)
        assert at.moves == ["roll 4 5 6"]

    def test_a_missing_die_is_asked_for_after_two_seconds_and_the_others_stay(self, at):
        at.start("luck")
        at.roll(2, 5), at.wait(1.4)
        assert at.question is None
        at.wait(0.6)
        assert ("missing" in at.asked, at.guess) == (True, [2, 5])
        at.roll(6, leave=at.dice)
        assert (at.moves, at.question) == (["roll 2 5 6"], None)

    def test_a_leaning_die_is_thrown_again_alone(self, at):
        at.start("luck")
        at.throw_one_leaning(2, 5, 4), at.wait()
        dice = at.dice
        assert (at.moves, "lean" in at.asked) == ([], True)
        at.roll(6, leave=dice[:2])
        assert at.moves == ["roll 2 5 6"]

    def test_a_lone_die_is_seen_to_lean_once_others_have_lain_flat(self, at):
        at.start("pig")
        for face in (2, 3, 4, 5):
            at.roll(face)
        at.throw_one_leaning(4), at.wait()
        assert (len(at.moves), "lean" in at.asked) == (4, True)
        at.roll(6)
        assert at.moves[4:] == ["roll 6"]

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
        assert (at.moves, bool(at.question), mark_on(at.dice[0])) == ([], True, "5")

    def test_a_doubtful_face_stays_asked_until_a_tap(self, at, reader):
        at.start("luck")
        reader.see(4, doubtful=True)
        at.roll(2, 5, 4), at.collect(), at.wait()
        assert (at.moves, at.asked, at.guess) == ([], "Is this right?", [2, 4, 5])
        assert at.expected[-1].reading == at.croupier.last_throw.throw.reading
        at.tap("roll 2 4 5")
        at.roll(3, 3, 6)
        assert at.moves == ["roll 2 4 5", "roll 3 3 6"]

    def test_dice_that_cannot_be_read_at_all_are_remarked_on(self, at, reader):
        at.start("pig")
        at.roll(5)
        reader.see(4)
        at.roll(4)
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
        at.roll(2, 3, 6)
        assert at.croupier.remark == questions.HELD
        at.tap("solve 1*1*1"), at.wait(0.1), at.tap("stop"), at.wait(0.1)
        assert (at.moves[-1], at.question.text, at.guess) == ("stop", DOUBTS[Doubt.TOO_EARLY], [2, 3, 6])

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
        at.roll(6)
        while not at.table.match.prompt.throwing:
            at.tap(choice)
        at.wait()
        assert (at.moves[-1], at.question, at.croupier.remark) == (choice, None, questions.VOID)
        at.roll(3)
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
        at.roll(2, 3, 6)
        assert (at.moves, at.question.text) == (["roll 1 1 1"], DOUBTS[Doubt.OVERTAKEN])

    def test_a_throw_that_is_typed_after_the_camera_counts_once_unless_one_insists(self, at):
        at.start("luck")
        at.roll(1, 4, 5)
        with pytest.raises(Refusal, match="already counted"):
            at.tap("roll 5 4 1")
        at.tap("roll 5 4 1")
        assert len(at.moves) == 2

    def test_nothing_is_read_during_a_pause_or_counted_after_it(self, at, reader):
        at.start("luck")
        at.table.pause(True)
        reads = reader.reads
        at.roll(1, 4, 5)
        assert reader.reads == reads
        at.skip(600), at.wait(0.1), at.table.pause(False), at.wait()
        assert (at.moves, at.question) == ([], None)
        at.roll(2, 3, 6)
        assert at.moves == ["roll 2 3 6"]

    def test_after_three_idle_minutes_throws_are_confirmed_until_one_is(self, at):
        at.start("pig")
        at.skip(170), at.roll(2), at.skip(181), at.roll(3), at.roll(4)
        assert (at.moves, at.question.text, at.guess) == (["roll 2"], DOUBTS[Doubt.AFTER_A_BREAK], [4])
        at.tap("roll 4"), at.roll(5)
        assert at.moves == ["roll 2", "roll 4", "roll 5"]
