"""The page on which games are chosen and played, and the routes that only it uses."""

from flask import Blueprint, Response, render_template
from msgspec import Struct

from companion.messages import msg
from companion.referee.expressions import answers
from companion.referee.moves import Solve
from companion.referee.offers import Solving
from companion.web.access.admission import this_screen
from companion.web.context import body, services, wording
from companion.web.routes.api import Versioned
from companion.web.routes.stream import streams, table_response
from companion.web.views.log import Json

play = Blueprint("play", __name__)


class SolvedAloud(Versioned):
    value: int


class Pause(Struct):
    paused: bool


@play.get("/")
def page() -> str:
    return render_template("play.html", tv=False)


@play.get("/tv")
def tv() -> str:
    return render_template("play.html", tv=True)


@play.get("/page/events")
def events() -> Response:
    return streams().open(for_the_page=True)


@play.post("/page/end")
def end() -> Response:
    return table_response(services().table.end(body(Versioned).version))


@play.post("/page/solved-aloud")
def solved_aloud() -> Response | Json:
    asked = body(SolvedAloud)
    prompt = services().table.now.match_at(asked.version).prompt
    offers = prompt.offers if prompt else []
    ways = next((answers(offer.dice, offer.targets) for offer in offers if isinstance(offer, Solving)), {})
    if asked.value not in ways:
        # A mistaken claim is part of the game, and no fault in the request.
        return {"error": wording()(msg("These dice cannot make {value}.", value=asked.value))}
    return table_response(services().table.play(Solve(ways[asked.value]), asked.version))


@play.post("/page/pause")
def pause() -> Json:
    services().table.pause(body(Pause).paused)
    return {}


@play.post("/page/chances")
def chances() -> Json:
    services().chances.want()
    return {}


@play.post("/page/notices-read")
def notices_read() -> Json:
    services().notices.dismiss(this_screen())
    return {}
