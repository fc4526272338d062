"""What the page needs to choose a game: a new one, or one that is parked."""

from typing import Annotated

from flask import Blueprint, Response
from msgspec import Meta, Struct

from companion.games import all_to_play, find_game
from companion.referee.seats import checked_name
from companion.referee.text import visible
from companion.table.game.colours import COLOURS
from companion.web.context import body, services, wording
from companion.web.routes.stream import table_response
from companion.web.views.history import summary_view
from companion.web.views.library import card_view, game_view
from companion.web.views.log import Json

MOST_PARKED_SHOWN = 4

library = Blueprint("library", __name__, url_prefix="/page")


class Resumption(Struct):
    number: int
    version: int | None = None


class Choice(Struct):
    game: str
    options: dict[str, int | str]


@library.get("/library")
def shelves() -> Json:
    store, colours, words = services().table.store, services().colours, wording()
    parked = [summary_view(*game, colours, words) for game in store.parked_games().items()]
    remembered = services().house_rules.by_game()
    return {
        "games": [game_view(game, remembered.get(game.id), words) for game in all_to_play().values()],
        "recent": list(dict.fromkeys(record.game for record in store.games(most=40).values())),
        "parked": parked[:MOST_PARKED_SHOWN],
        "more_parked": len(parked) > MOST_PARKED_SHOWN,
        "known_players": list(colours.remembered.items()),
    }


@library.post("/rules")
def rules() -> Json:
    asked = body(Choice)
    return card_view(find_game(asked.game), asked.options, wording())


@library.post("/house-rules")
def remember_house_rules() -> Json:
    asked = body(Choice)
    services().house_rules.remember(find_game(asked.game), asked.options)
    return {}


@library.post("/colours")
def remember_colours() -> Json:
    chosen = body(dict[str, Annotated[int, Meta(ge=COLOURS[0], le=COLOURS[-1])]])
    services().colours.remember({checked_name(visible(name)): colour for name, colour in chosen.items()})
    return {}


@library.post("/resume")
def resume() -> Response:
    asked = body(Resumption)
    services().shelf.resume(asked.number, asked.version)
    return table_response(services().table.now)
