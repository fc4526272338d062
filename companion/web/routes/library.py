"""What the page needs to choose a game: a new one, or one that is parked."""

from collections import Counter
from contextlib import suppress
from typing import Annotated

from flask import Blueprint, Response, abort, send_file, url_for
from msgspec import Meta, Struct

from companion.games import catalogue, find_game, reread
from companion.games.own.loading import OwnGame
from companion.referee.game import Game
from companion.referee.seats import checked_name
from companion.referee.text import visible
from companion.store.faults import StoreFault
from companion.table.game.characters import CHOICES
from companion.web.context import body, services, wording
from companion.web.routes.api import NewGame, started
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
    games, faults = (now := reread()).to_play.values(), now.faults.values()
    store, characters, words = services().table.store, services().characters, wording()
    parked = [summary_view(*game, characters, words) for game in store.parked_games().items()]
    played = Counter(record.game for record in store.games(most=40).values())
    remembered = services().house_rules.of(games)
    return {
        "games": [game_view(game, remembered.get(game.id), words) | _picture(game) for game in games],
        "faults": [words(fault) for fault in faults],
        "recent": list(played),
        "most_played": [game for game, times in played.most_common() if times > 1],
        "parked": parked[:MOST_PARKED_SHOWN],
        "more_parked": len(parked) > MOST_PARKED_SHOWN,
        "known_players": [{"name": name, **character} for name, character in characters.known().items()],
    }


@library.get("/pictures/<name>")
def picture(name: str) -> Response:
    """The picture that lies beside an own game."""
    game = catalogue().to_play.get(name)
    if not (isinstance(game, OwnGame) and (path := catalogue().own.picture_of(game)) and path.exists()):
        abort(404)
    return send_file(path)


@library.post("/rules")
def rules() -> Json:
    asked = body(Choice)
    return card_view(find_game(asked.game), asked.options, wording())


@library.post("/games")
def start() -> Response:
    """Starts a game, and only then remembers its house rules."""
    now = started(asked := body(NewGame))
    with suppress(StoreFault):  # The game is on, and must not seem refused.
        services().house_rules.remember(find_game(asked.game), asked.options or {})
    return table_response(now)


@library.post("/colours")
def remember_colours() -> Json:
    services().characters.colours.remember(_chosen())
    return {}


@library.post("/animals")
def remember_animals() -> Json:
    services().characters.animals.remember(_chosen())
    return {}


@library.post("/resume")
def resume() -> Response:
    asked = body(Resumption)
    services().shelf.resume(asked.number, asked.version)
    return table_response(services().table.now)


def _picture(game: Game) -> Json:
    if not isinstance(game, OwnGame):
        return {}
    if catalogue().own.picture_of(game):
        return {"picture": url_for("library.picture", name=game.id)}
    return {"picture": url_for("static", filename="own-game.svg")}


def _chosen() -> dict[str, int]:
    chosen = body(dict[str, Annotated[int, Meta(ge=CHOICES[0], le=CHOICES[-1])]])
    return {checked_name(visible(name)): choice for name, choice in chosen.items()}
