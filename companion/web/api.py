"""The public routes."""

from flask import Blueprint, Response
from msgspec import Struct

from companion.games import find_game
from companion.referee.notation import parse_move
from companion.web.context import body, room
from companion.web.stream import streams, table_response

api = Blueprint("api", __name__, url_prefix="/api")


class Versioned(Struct):
    version: int


class NewMove(Versioned):
    move: str


class NewGame(Struct):
    game: str
    players: list[str]
    options: dict[str, int | str] | None = None
    version: int | None = None


@api.get("/table")
def table() -> Response:
    return table_response()


@api.post("/games")
def start() -> Response:
    asked = body(NewGame)
    setup = find_game(asked.game).set_up(asked.players, asked.options)
    with room().table.lock:
        room().table.start(setup, asked.version, simulated=room().lookout.simulating)
        return table_response()


@api.post("/moves")
def move() -> Response:
    asked = body(NewMove)
    with room().table.changing(asked.version):
        typed = parse_move(asked.move)
        room().lookout.croupier.refuse_an_echo(typed)
        room().table.play(typed, asked.version)
        return table_response()


@api.post("/undo")
def undo() -> Response:
    asked = body(Versioned)
    with room().table.lock:
        room().table.undo(asked.version)
        return table_response()


@api.get("/events")
def events() -> Response:
    return streams().open(for_the_page=False)
