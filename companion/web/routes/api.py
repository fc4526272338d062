"""The public routes."""

from flask import Blueprint, Response
from msgspec import Struct

from companion.games import find_game, reread
from companion.referee.notation import parse_move
from companion.referee.text import visible
from companion.table.game.company import company_for
from companion.table.game.snapshot import Snapshot
from companion.web.context import body, services
from companion.web.routes.stream import streams, table_response

api = Blueprint("api", __name__, url_prefix="/api")


class Versioned(Struct, forbid_unknown_fields=True):
    version: int


class NewMove(Versioned):
    move: str


class NewGame(Struct, forbid_unknown_fields=True):
    game: str
    players: list[str]
    options: dict[str, int | str] | None = None
    version: int | None = None
    robots: dict[str, str] | None = None
    coached: list[str] | None = None
    real_dice: bool = False
    counting: list[str] | None = None


@api.get("/table")
def table() -> Response:
    return table_response(services().table.now)


@api.post("/games")
def start() -> Response:
    return table_response(started(body(NewGame)))


def started(asked: NewGame) -> Snapshot:
    reread()
    setup = find_game(asked.game).set_up(list(map(visible, asked.players)), asked.options)
    company = company_for(
        setup, asked.robots or {}, asked.coached or [], asked.real_dice, asked.counting or []
    )
    return services().table.start(setup, asked.version, services().camera_loop.simulating, company)


@api.post("/moves")
def move() -> Response:
    asked = body(NewMove)
    services().table.now.match_at(asked.version)
    typed = parse_move(visible(asked.move))
    services().camera_loop.croupier.check_typed(typed)
    return table_response(services().table.play(typed, asked.version))


@api.post("/undo")
def undo() -> Response:
    return table_response(services().table.take_back_the_last_move(body(Versioned).version))


@api.get("/events")
def events() -> Response:
    return streams().open(for_the_page=False)
