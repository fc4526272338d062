"""The page on which a camera is calibrated."""

from flask import Blueprint, Response, render_template
from msgspec import Struct

from companion.messages import Refusal
from companion.resources import CALIBRATION
from companion.table.calibration import Calibration, Stage
from companion.vision.mat import find_mat
from companion.vision.reading import Picture
from companion.vision.tray import Corners, Point, Spot
from companion.web.context import body, room, wording
from companion.web.views.log import Json

calibration = Blueprint("calibration", __name__, url_prefix="/calibration")


class Marks(Struct):
    corners: Corners
    stop: Point | None = None


@calibration.get("")
def page() -> str:
    lookout = room().lookout
    profile = lookout.eyes.profile_of(lookout.camera)
    return render_template(
        "calibration.html",
        saved=profile and {"corners": profile.corners, "stop": profile.stop},
        has_moved=lookout.eyes.has_moved,
        simulated=lookout.simulating,
    )


@calibration.get("/mat")
def mat() -> str:
    return render_template("mat.html")


@calibration.get("/mat.svg")
def mat_drawing() -> Response:
    return Response((CALIBRATION / "mat.svg").read_bytes(), mimetype="image/svg+xml")


@calibration.post("/look")
def look() -> Json:
    """The page asks a few times a second. Having nothing to look at is no fault in its request."""
    try:
        with room().workshop.calibrating() as (going, picture):
            going.see(picture)
            return _view_of(going, picture)
    except Refusal as refusal:
        return {"trouble": wording()(refusal.message)}


@calibration.post("/aim")
def aim() -> Json:
    with room().workshop.calibrating() as (going, _):
        going.aim()
    return {}


@calibration.post("/mark")
def mark() -> Json:
    asked = body(Marks)
    with room().workshop.calibrating() as (going, _):
        going.mark(asked.corners, asked.stop)
    return {}


@calibration.post("/empty")
def empty() -> Json:
    with room().workshop.calibrating() as (going, whole):
        going.record_empty(whole)
    return {}


@calibration.post("/save")
def save() -> Json:
    room().workshop.save_calibration()
    return {}


@calibration.post("/forget")
def forget() -> Json:
    room().workshop.forget_calibration()
    return {}


def _view_of(going: Calibration, picture: Picture) -> Json:
    viewpoint, words = going.viewpoint(picture), wording()
    found = find_mat(picture) if going.stage is Stage.AIMING else None
    return {
        "stage": going.stage,
        "advice": [words(advice) for advice in going.advice],
        "mat": found and found._asdict(),
        "size": [viewpoint.straightened.width, viewpoint.straightened.height],
        "stop": viewpoint.stop and _circle(viewpoint.stop),
        "dice": [{"face": face, **_circle(die)} for die, face in going.lying.items()],
        "throws": [list(trial.values()) for trial in going.trials],
        "holds_controls": going.holds_controls,
    }


def _circle(spot: Spot) -> Json:
    return {"x": round(spot.x), "y": round(spot.y), "radius": round(spot.radius)}
