import pytest

from companion.games import find_game
from companion.referee.notation import parse_move
from companion.table.services import opened
from companion.web.app import create_app


@pytest.fixture
def cameras():
    return {"none": None}


@pytest.fixture
def asking():
    """Whether the family is asked how the dice are read, as it is without `--camera`."""
    return False


@pytest.fixture
def services(tmp_path, cameras, asking):
    with opened(tmp_path / "data", cameras, asking) as services:
        yield services


@pytest.fixture
def client(services):
    return create_app(services).test_client()


@pytest.fixture
def play(services):
    """Makes moves, as another tablet would."""

    def play(*moves):
        for move in moves:
            services.table.play(parse_move(move), services.table.version)

    return play


@pytest.fixture
def start(services, play):
    def start(game, *moves, players=("Ann", "Bo", "Cy"), **options):
        services.table.start(find_game(game).set_up(players, options))
        play(*moves)

    return start
