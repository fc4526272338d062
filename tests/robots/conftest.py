from random import Random

import pytest

from companion.games import find_game
from companion.referee.transcripts import replaying
from companion.robots.cache import load_or_solve
from companion.robots.strategy import Position, strategy_for


@pytest.fixture(scope="session")
def solutions(tmp_path_factory):
    return tmp_path_factory.mktemp("solutions")


@pytest.fixture
def game_after(solutions):
    """With its strategy solved. Semicolons part the moves."""

    def game_after(game, moves="", players="Ann, Bo", **options):
        lines = [
            f"game {game}",
            f"players {players}",
            *(f"option {name} {to}" for name, to in options.items()),
        ]
        *_, referee = replaying("\n".join([*lines, *moves.split(";")]).encode(), find_game)
        load_or_solve(strategy_for(referee.setup), solutions)
        return referee

    return game_after


@pytest.fixture
def advice(game_after):
    def advice(*arguments, **options):
        referee = game_after(*arguments, **options)
        return strategy_for(referee.setup).advise(Position(referee, Random(1)))

    return advice
