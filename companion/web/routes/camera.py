"""The page's view of the camera."""

from flask import Blueprint, Response
from msgspec import Struct

from companion.messages import Refusal, msg
from companion.web.context import body, services
from companion.web.routes.api import Versioned
from companion.web.views.live import shown_part
from companion.web.views.log import Json
from companion.web.views.picture import picture_response

PREVIEW_WIDTH = 480

camera = Blueprint("camera", __name__, url_prefix="/page/camera")


class Source(Struct):
    source: str


class Thrower(Versioned):
    player: str


@camera.get("/picture")
def picture() -> Response:
    """One picture a request: a stream would hold a thread, and lag on weak Wi-Fi."""
    full, last = services().camera_loop.picture(), services().camera_loop.croupier.last_throw
    if full is None:
        return Response(status=204)
    if last and last.question:
        left, top, width, height = shown_part(last)
        full = last.throw.picture[top : top + height, left : left + width]
    return picture_response(full, PREVIEW_WIDTH)


@camera.post("/source")
def source() -> Json:
    if (name := body(Source).source) not in services().cameras:
        raise Refusal(msg("There is no such camera."))
    services().camera_loop.use(services().cameras[name])
    return {}


@camera.post("/throw")
def throw() -> Json:
    services().camera_loop.throw_simulated(body(Versioned).version)
    return {}


@camera.post("/thrower")
def thrower() -> Json:
    asked = body(Thrower)
    services().camera_loop.croupier.name_the_thrower(asked.player, asked.version)
    return {}


@camera.post("/dismiss")
def dismiss() -> Json:
    services().camera_loop.croupier.dismiss()
    return {}
