import pytest

from companion.games import find_game
from companion.referee.notation import parse_move
from companion.referee.referee import Referee
from companion.referee.standings import places_in


@pytest.mark.parametrize(
    ("game", "moves", "places"),
    [
        ("pig", ["roll 1", "roll 5", "stop"], [2, 1, 2]),
        ("fish", ["roll 1", "roll 1"], [1, 3, 2]),
        ("twenty-one", ["roll 6", "roll 2"], [1, 1, 1]),
        ("abyss-1", ["roll 6", "roll 1", "roll 2", "roll 6", "roll 2", "roll 2", "roll 1"], [3, 2, 1]),
    ],
)
def test_who_is_ahead_depends_on_the_game(game, moves, places):
    referee = Referee(find_game(game).set_up(["Ann", "Bo", "Cy"]), map(parse_move, moves))
    assert list(places_in(referee).values()) == places
