from random import Random

from companion.games import all_games
from companion.referee.moves import Keep
from companion.referee.referee import Referee
from tests.rig import seats_for

WITH_KEEPS = {"american-yatzy", "amosa", "chicago-2", "farkle", "maxi-yatzy", "six-aces", "yatzy"}


def test_an_offer_to_keep_knows_how_many_dice_are_thrown_next():
    checked = set()
    for game in all_games().values():
        referee, rng = Referee(game.set_up(seats_for(game))), Random(1)
        while (prompt := referee.prompt) and len(referee.calls) < 500:
            if isinstance(move := referee.play(prompt.sample(rng)).move, Keep):
                assert referee.dice_wanted == prompt.keeping.thrown_after(move.dice), game.id
                checked.add(game.id)
    assert checked >= WITH_KEEPS
