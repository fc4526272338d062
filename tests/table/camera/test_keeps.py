from random import Random

import pytest

from companion.games import all_games
from companion.referee.moves import Keep
from companion.referee.referee import Referee
from tests.rig import seats_for


@pytest.mark.parametrize("name", all_games())
def test_an_offer_to_keep_knows_how_many_dice_are_thrown_next(name):
    game, chance = all_games()[name], Random(1)
    referee = Referee(game.set_up(seats_for(game)))
    while (prompt := referee.prompt) and len(referee.calls) < 500:
        move = referee.play(prompt.sample(chance)).move
        if isinstance(move, Keep):
            assert referee.dice_wanted == prompt.keeping.thrown_after(move.dice)
