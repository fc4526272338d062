"""What the pages for calibrating and for teaching share: the reserved camera."""

import cv2
from flask import Blueprint, Response
from msgspec import Struct

from companion.cameras.simulated import SimulatedTable
from companion.messages import Refusal, msg
from companion.vision.reader.patches import rescaled
from companion.web.context import body, services
from companion.web.views.log import Json

VIEW_WIDTH = 720
SIMULATED_DICE = 5

setup = Blueprint("setup", __name__, url_prefix="/workshop")


class Simulation(Struct):
    empty: bool = False
    face: int | None = None  # Of all the dice. Without it they fall as they will.


@setup.get("/picture")
def live_picture() -> Response:
    try:
        picture = services().setup.live_picture()
    except Refusal:  # The page is told why when it looks.
        return Response(status=204)
    small = rescaled(picture, min(1, VIEW_WIDTH / picture.shape[1]))
    _, jpeg = cv2.imencode(".jpg", small, [cv2.IMWRITE_JPEG_QUALITY, 80])
    return Response(jpeg.tobytes(), mimetype="image/jpeg")


@setup.post("/leave")
def leave() -> Json:
    services().setup.leave()
    return {}


@setup.post("/simulate")
def simulate() -> Json:
    """Stands in for the hands that the simulated table lacks."""
    asked, table = body(Simulation), services().setup.reserve().camera
    if not isinstance(table, SimulatedTable):
        raise Refusal(msg("The simulated table is not in use."))
    if asked.empty:
        table.sweep()
    else:
        table.throw(SIMULATED_DICE, None if asked.face is None else [asked.face] * SIMULATED_DICE)
    return {}
