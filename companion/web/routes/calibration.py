"""The page on which a camera is calibrated."""

from flask import Blueprint, Response, render_template
from msgspec import Struct

from companion.messages import Refusal
from companion.resources import CALIBRATION
from companion.table.setup.calibration import Calibration, Stage
from companion.vision.reader.reading import Picture
from companion.vision.tray.geometry import Corners, Point, Spot
from companion.vision.tray.mat import find_mat
from companion.web.context import body, services, wording
from companion.web.routes.setup import own_setup, trouble_view
from companion.web.views.log import Json

calibration = Blueprint("calibration", __name__, url_prefix="/calibration")


class Marks(Struct):
    corners: Corners
    stop: Point | None = None


@calibration.get("")
def page() -> str:
    camera_loop = services().camera_loop
    profile = camera_loop.profiles.of(camera_loop.camera)
    return render_template(
        "calibration.html",
        saved=profile and {"corners": profile.corners, "stop": profile.stop},
        has_moved=camera_loop.profiles.has_moved,
        simulated=camera_loop.simulating,
    )


@calibration.get("/mat")
def mat() -> str:
    return render_template("mat.html")


@calibration.get("/mat.svg")
def mat_drawing() -> Response:
    return Response((CALIBRATION / "mat.svg").read_bytes(), mimetype="image/svg+xml")


@calibration.post("/look")
def look() -> Json:
    """The calibration's state, polled a few times a second. A missing picture is not an HTTP error."""
    try:
        with own_setup().calibrating() as (session, picture):
            session.see(picture)
            return _view_of(session, picture)
    except Refusal as refusal:
        return trouble_view(refusal)


@calibration.post("/aim")
def aim() -> Json:
    with own_setup().calibrating() as (session, _):
        session.aim()
    return {}


@calibration.post("/mark")
def mark() -> Json:
    asked = body(Marks)
    with own_setup().calibrating() as (session, _):
        session.mark(asked.corners, asked.stop)
    return {}


@calibration.post("/empty")
def empty() -> Json:
    with own_setup().calibrating() as (session, whole):
        session.record_empty(whole)
    return {}


@calibration.post("/save")
def save() -> Json:
    own_setup().save_calibration()
    return {}


@calibration.post("/forget")
def forget() -> Json:
    own_setup().forget_calibration()
    return {}


def _view_of(session: Calibration, picture: Picture) -> Json:
    view, words = session.view(picture), wording()
    found = find_mat(picture) if session.stage is Stage.AIMING else None
    return {
        "stage": session.stage,
        "advice": [words(advice) for advice in session.advice],
        "mat": found and found._asdict(),
        "size": [view.straightened.width, view.straightened.height],
        "stop": view.stop and _circle(view.stop),
        "dice": [{"face": face, **_circle(die)} for die, face in session.lying.items()],
        "throws": [list(trial.values()) for trial in session.trials],
        "holds_controls": session.holds_controls,
    }


def _circle(spot: Spot) -> Json:
    return {"x": round(spot.x), "y": round(spot.y), "radius": round(spot.radius)}
