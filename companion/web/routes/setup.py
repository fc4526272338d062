"""What the pages for calibrating and for teaching share: the reserved camera."""

from flask import Blueprint, Response
from msgspec import Struct

from companion.cameras.simulated import SimulatedTable
from companion.messages import Refusal, msg
from companion.web.context import body, services
from companion.web.views.log import Json
from companion.web.views.picture import picture_response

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
    return picture_response(picture, VIEW_WIDTH)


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
