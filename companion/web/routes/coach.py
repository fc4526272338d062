"""Hints, the review after a game, and changing who has the coach or throws for the robots."""

from flask import Blueprint
from msgspec import Struct

from companion.table.game.snapshot import Match
from companion.web.context import body, services, wording
from companion.web.routes.api import Versioned
from companion.web.views.coach import hint_view, review_view
from companion.web.views.log import Json
from companion.web.views.scene import cast_view

THINKING = {"thinking": True}

coach = Blueprint("coach", __name__, url_prefix="/page")


class Arrangement(Struct):
    game: int
    coached: list[str] | None = None
    real_dice: bool | None = None
    counting: list[str] | None = None


@coach.post("/hint")
def hint() -> Json:
    found = services().coach.hint(body(Versioned).version)
    return hint_view(found, wording()) if found else THINKING


@coach.post("/review")
def review() -> Json:
    version = body(Versioned).version
    return _review(services().table.now.match_at(version), version)


@coach.post("/review/<int:number>")
def review_of_a_stored_game(number: int) -> Json:
    return _review(services().shelf.match(number))


@coach.post("/company")
def arrange() -> Json:
    asked = body(Arrangement)
    services().table.arrange(asked.game, asked.coached, asked.real_dice, asked.counting)
    return {}


@coach.post("/counted")
def counted() -> Json:
    services().table.show_the_sum(body(Versioned).version)
    return {}


def _review(match: Match, version: int | None = None) -> Json:
    if not (found := services().coach.review(match, version)):
        return THINKING
    cast = cast_view(services().characters.in_game(match.record))
    return {**review_view(found, match.table.unit, wording()), "cast": cast}
