"""“Keep the last half minute”, and its download."""

import threading

from flask import Blueprint, Response
from msgspec import Struct

from companion.cameras.zipped_frames import zipped
from companion.messages import Refusal, msg
from companion.web.access.admission import is_admitted
from companion.web.context import body, services
from companion.web.views.log import Json

footage = Blueprint("footage", __name__, url_prefix="/page/footage")

_downloading = threading.Lock()  # Each download holds on to a whole film while the next is being kept.


class Switch(Struct):
    on: bool


@footage.app_template_global()
def is_recording() -> bool:
    """Whether to show that a film is being kept. A stranger's error page does not show it."""
    return services().camera_loop.recorder.is_on and is_admitted()


@footage.post("")
def switch() -> Json:
    services().camera_loop.recorder.switch(body(Switch).on)
    return {}


@footage.get("")
def download() -> Response:
    film = services().camera_loop.recorder.film()
    response = Response(
        zipped((frame.jpeg for frame in film.frames), film.labels()), mimetype="application/zip"
    )
    name = f"{film.match.record.game}-{film.match.number}-move-{len(film.match.moves)}.zip"
    response.headers.set("Content-Disposition", "attachment", filename=name)
    if not _downloading.acquire(blocking=False):
        raise Refusal(msg("A download is already going on. Try again in a moment."))
    response.call_on_close(_downloading.release)
    return response
