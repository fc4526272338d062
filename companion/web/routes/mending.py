"""The routes for the game's log, corrections, undo and redo."""

from flask import Blueprint, Response, request

from companion.games import all_to_play
from companion.referee.referee import State
from companion.table.game.mending import Correction, UnconfirmedCorrection
from companion.web.context import body, services, wording
from companion.web.routes.api import Versioned
from companion.web.routes.stream import table_response
from companion.web.views.log import Json, log_view
from companion.web.views.mending import draft_view, games_missed_view, missed_view

LOG_PAGE = 100
MOST_GAMES_MISSED = 5

mending = Blueprint("mending", __name__, url_prefix="/page")


class LastSeen(Versioned):
    game: int | None
    state: State


@mending.get("/log")
def log() -> Json:
    """The latest moves, or those up to a given one."""
    if (match := services().table.match) is None:
        return {"log": []}
    last = min(request.args.get("last", len(match.moves), type=int), len(match.moves))
    return {"log": log_view(match, last - LOG_PAGE + 1, wording(), last)}


@mending.post("/missed")
def missed() -> Json:
    seen, match = body(LastSeen), services().table.now.required_match()
    if seen.game == match.number:
        return {**missed_view(match, seen.version, seen.state, wording()), "games": []}
    numbers = [seen.game, *range(seen.game + 1, match.number)[-MOST_GAMES_MISSED:]] if seen.game else []
    games = reversed(services().table.store.games_among(numbers).values())
    kept = [game for game in games if game.game in all_to_play() and not game.deleted]
    news = games_missed_view(kept, match, wording()) if seen.game else []
    return {**missed_view(match, seen.version, None, wording()), "games": news}


@mending.post("/corrections")
def correct() -> Response | Json:
    try:
        return table_response(services().table.correct(body(Correction)))
    except UnconfirmedCorrection as unsettled:
        return {"draft": draft_view(unsettled.draft, wording())}


@mending.post("/undo")
def undo() -> Response:
    return table_response(services().table.undo(body(Versioned).version))


@mending.post("/redo")
def redo() -> Response:
    return table_response(services().table.redo(body(Versioned).version))
