"""The page on which the family's dice are taught."""

from flask import Blueprint, Response, abort, render_template
from msgspec import Struct

from companion.messages import Refusal, msg
from companion.store.faults import faults
from companion.vision.crops import ENOUGH, NAMES
from companion.web.context import body, services
from companion.web.routes.setup import own_setup, trouble_view
from companion.web.views.log import Json

teaching = Blueprint("teaching", __name__, url_prefix="/teaching")


class Shown(Struct):
    mark: str
    confirmed: bool = False


class Removal(Struct):
    names: list[str]


@teaching.get("")
def page() -> str:
    return render_template("teaching.html", simulated=services().camera_loop.simulating)


@teaching.post("/look")
def look() -> Json:
    """The teaching page's state. It lists the crops even if there is no camera."""
    album = services().learning.crops.by_mark()
    trouble: Json = {"trouble": None}
    try:
        own_setup().reserve()
    except Refusal as refusal:
        trouble = trouble_view(refusal)
    return {
        **trouble,
        "has_empty_tray": services().setup.is_teaching,
        "album": album,
        "lacking": [mark for mark, names in album.items() if len(names) < ENOUGH],
    }


@teaching.get("/dice/<name>")
def crop(name: str) -> Response:
    crops = services().learning.crops
    if name not in crops.names():
        abort(404)
    with faults():
        return Response(crops.file(name).path.read_bytes(), mimetype="image/png")


@teaching.post("/empty")
def empty() -> Json:
    own_setup().start_teaching()
    return {}


@teaching.post("/show")
def show() -> Json:
    shown = body(Shown)
    if shown.mark not in set(NAMES):
        raise Refusal(msg("No die has that face."))
    return own_setup().teach(shown.mark, shown.confirmed)._asdict() | look()


@teaching.post("/remove")
def remove() -> Json:
    services().learning.remove(body(Removal).names)
    return {}
