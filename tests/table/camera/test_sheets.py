"""The Yatzy family by camera, where only the box is tapped."""

from random import Random

from companion.referee.moves import Keep
from companion.referee.playouts import play_out
from companion.referee.referee import Referee
from tests.evening import in_order
from tests.gestures import SPOT


def test_a_whole_maxi_yatzy_with_saved_throws(at):
    at.start("maxi-yatzy", players=["Ann"])
    truth, rng, lying = Referee(at.table.match.setup), Random(3), []
    play_out(truth, rng)
    asked = 0
    for call in truth.calls:
        if isinstance(call.move, Keep):
            faces = list(call.move.dice)
            lying = [(face, die) for face, die in lying if face in faces and not faces.remove(face)]
        elif call.prompt.throwing:
            thrown = at.roll(*call.move.faces, leave=[die for _, die in lying])
            if at.question:  # Among six dice, some land much as others lay.
                asked += 1
                at.answer(
                    [sorted(each.throw.reading.faces) for each in at.question.options].index(
                        sorted(call.move.faces)
                    )
                )
            lying += zip(call.move.faces, thrown, strict=True)
        else:
            at.tap(str(call.move))
            lying = []
    assert at.moves == [in_order(str(move)) for move in truth.moves]
    assert at.table.match.outcome
    throws_by_turn = [call.round for call in truth.calls if call.prompt.throwing]
    assert max(map(throws_by_turn.count, throws_by_turn)) > 3
    assert asked <= 0.05 * len(throws_by_turn)


def test_a_joker_is_thrown_for(at):
    at.start("american-yatzy", "roll 2 2 2 2 2", "pick yatzy", players=["Ann"])
    hand = at.roll(4, 4, 4, 1, 2)
    at.roll(4, 4, leave=hand[:3])
    at.tap("pick fours")
    assert at.table.match.state()["scores"] == {"Ann": 170}


def test_a_die_on_the_stop_spot_does_not_end_a_whole_game(at):
    at.start("eleven-high", "roll 5 6", players=["Ann", "Bo"], minutes=30)
    dice = at.roll(5, 5)
    at.slide(dice[-1], SPOT), at.wait()
    assert at.moves == ["roll 5 6", "roll 5 5"]
