"""The routes for the game's log, corrections, undo and redo."""

from flask import Blueprint, Response, request

from companion.referee.referee import State
from companion.table.game.mending import Correction, UnconfirmedCorrection
from companion.web.context import body, services, wording
from companion.web.routes.api import Versioned
from companion.web.routes.stream import table_response
from companion.web.views.log import Json, log_view
from companion.web.views.mending import draft_view, missed_view

LOG_PAGE = 100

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
    return missed_view(match, seen.version, seen.state if seen.game == match.number else None, wording())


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
