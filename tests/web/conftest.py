import pytest

from companion.games import find_game
from companion.referee.notation import parse_move
from companion.table.room import opened
from companion.web.app import create_app


@pytest.fixture
def cameras():
    return {"none": None}


@pytest.fixture
def room(tmp_path, cameras):
    with opened(tmp_path / "data", cameras) as room:
        yield room


@pytest.fixture
def client(room):
    return create_app(room).test_client()


@pytest.fixture
def play(room):
    """Makes moves, as another tablet would."""

    def play(*moves):
        for move in moves:
            room.table.play(parse_move(move), room.table.version)

    return play


@pytest.fixture
def start(room, play):
    def start(game, *moves, players=("Ann", "Bo", "Cy"), **options):
        room.table.start(find_game(game).set_up(players, options))
        play(*moves)

    return start
