"""The page's view of the camera."""

import cv2
from flask import Blueprint, Response, current_app
from msgspec import Struct

from companion.cameras.offer import offered
from companion.cameras.pushed import PushedCamera
from companion.cameras.simulated import SimulatedTable
from companion.messages import Refusal, msg
from companion.store import records
from companion.web.context import body, services, wording
from companion.web.routes.api import Versioned
from companion.web.views.live import shown_part
from companion.web.views.log import Json
from companion.web.views.picture import picture_response
from companion.web.views.sight import sight_view, throw_sight_view

PREVIEW_WIDTH, CROP_WIDTH = 480, 240
CROP_REACH = 0.85  # From a die's centre, in edges.
TRIAL_DICE = 5

camera = Blueprint("camera", __name__, url_prefix="/page/camera")
room = Blueprint("room", __name__, url_prefix="/page/camera")  # Routes that show more than dice.


class Source(Struct):
    source: str


class Look(Struct):
    is_aimed: bool = False


class Thrower(Struct):
    throw: int
    player: str


class Answer(Struct):
    throw: int
    option: int | None = None


@room.get("/picture")
def picture() -> Response:
    """The camera's picture, one per request: a stream would hold a thread, and lag on weak Wi-Fi."""
    full, last = services().camera_loop.picture(), services().camera_loop.croupier.last_throw
    if full is None:
        return Response(status=204)
    if last and last.question and last.picture is not None:
        left, top, width, height = shown_part(last)
        full = last.picture[top : top + height, left : left + width]
    return picture_response(full, PREVIEW_WIDTH)


@camera.get("/asked/<int:place>")
def asked_about(place: int) -> Response:
    """A tight crop of one die of the throw in question."""
    last = services().camera_loop.croupier.last_throw
    dice = last.throw.reading.dice[place : place + 1] if last and last.question else ()
    if not (dice and last and last.picture is not None) or services().camera_loop.picture() is None:
        return Response(status=204)
    side = max(1, round(2 * CROP_REACH * dice[0].size))
    return picture_response(cv2.getRectSubPix(last.picture, (side, side), (dice[0].x, dice[0].y)), CROP_WIDTH)


@camera.get("/choices")
def choices() -> Json:
    names = offered(services().chooser.cameras, has_https=bool(current_app.config["TLS_PORT"]))
    return {"choices": [{"kind": kind, "source": name} for kind, name in names.items()]}


@camera.post("/source")
def source() -> Json:
    services().chooser.choose(body(Source).source)
    return {}


@camera.post("/look")
def look() -> Json:
    """What the camera sees. Once it is aimed and a game is on, that is the last throw, to save a read."""
    loop, now = services().camera_loop, services().table.now
    if body(Look).is_aimed and now.prompt:
        sight = throw_sight_view(loop.croupier.last_throw, wording())
    else:
        sight = sight_view(services().aiming.look(), wording())
    latest_first = reversed(now.match.moves if now.match else ())
    return sight | {
        "secret": loop.croupier.secret,
        "paused": now.paused,
        "is_playing": now.prompt is not None,
        "is_a_phone": isinstance(loop.camera, PushedCamera),
        "refereed": next((move.version for move in latest_first if move.source == records.Source.CAMERA), 0),
    }


@camera.post("/throw")
def throw() -> Json:
    services().camera_loop.throw_simulated(body(Versioned).version)
    return {}


@camera.post("/trial-throw")
def trial_throw() -> Json:
    """Throws dice on the simulated table while no game is on."""
    if services().table.now.prompt or not isinstance(table := services().camera_loop.camera, SimulatedTable):
        raise Refusal(msg("No throw is wanted now."))
    table.throw(TRIAL_DICE)
    return {}


@camera.post("/thrower")
def thrower() -> Json:
    asked = body(Thrower)
    services().camera_loop.croupier.name_the_thrower(asked.throw, asked.player)
    return {}


@camera.post("/answer")
def answer() -> Json:
    asked = body(Answer)
    services().camera_loop.croupier.answer(asked.throw, asked.option)
    return {}
