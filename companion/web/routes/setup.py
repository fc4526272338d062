"""What the pages for calibrating and for teaching share: the reserved camera."""

from contextlib import suppress

from flask import Blueprint, Response
from msgspec import Struct

from companion.cameras.simulated import SimulatedTable
from companion.messages import Refusal, msg
from companion.table.setup.session import InUse, SetupSession
from companion.web.access.admission import this_screen
from companion.web.context import body, services, wording
from companion.web.views.log import Json
from companion.web.views.picture import picture_response

VIEW_WIDTH = 720
SIMULATED_DICE = 5

setup = Blueprint("setup", __name__, url_prefix="/workshop")


class Simulation(Struct):
    empty: bool = False
    face: int | None = None  # Of all the dice. Without it they fall as they will.


def own_setup() -> SetupSession:
    services().setup.claim(this_screen())
    return services().setup


def trouble_view(refusal: Refusal) -> Json:
    return {"trouble": wording()(refusal.message), "is_in_use": isinstance(refusal, InUse)}


@setup.get("/picture")
def live_picture() -> Response:
    try:
        picture = services().setup.live_picture()
    except Refusal:  # The page is told why when it looks.
        return Response(status=204)
    return picture_response(picture, VIEW_WIDTH)


@setup.post("/leave")
def leave() -> Json:
    with suppress(InUse):
        own_setup().leave()
    return {}


@setup.post("/take-over")
def take_over() -> Json:
    services().setup.claim(this_screen(), take_over=True)
    return {}


@setup.post("/simulate")
def simulate() -> Json:
    """Throws or clears the dice on the simulated table, which has no hands to do it."""
    asked, table = body(Simulation), own_setup().reserve().camera
    if not isinstance(table, SimulatedTable):
        raise Refusal(msg("The simulated table is not in use."))
    if asked.empty:
        table.sweep()
    else:
        table.throw(SIMULATED_DICE, None if asked.face is None else [asked.face] * SIMULATED_DICE)
    return {}
