"""Hints, the review after a game, and changing who has the coach or throws for the robots."""

from flask import Blueprint
from msgspec import Struct

from companion.web.context import body, services, wording
from companion.web.routes.api import Versioned
from companion.web.views.coach import hint_view, review_view
from companion.web.views.log import Json

THINKING = {"thinking": True}

coach = Blueprint("coach", __name__, url_prefix="/page")


class Arrangement(Struct):
    game: int
    coached: list[str] | None = None
    real_dice: bool | None = None


@coach.post("/hint")
def hint() -> Json:
    found = services().coach.hint(body(Versioned).version)
    return hint_view(found, wording()) if found else THINKING


@coach.post("/review")
def review() -> Json:
    version = body(Versioned).version
    unit = services().table.now.match_at(version).table.unit
    found = services().coach.review(version)
    return review_view(found, unit, wording()) if found else THINKING


@coach.post("/company")
def arrange() -> Json:
    asked = body(Arrangement)
    services().table.arrange(asked.game, asked.coached, asked.real_dice)
    return {}
