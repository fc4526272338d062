"""The page on which the family's dice are taught and learnt."""

from flask import Blueprint, Response, abort, render_template
from msgspec import Struct

from companion.messages import Refusal, msg
from companion.store.faults import faults
from companion.vision.crops import LETTERS, PIPS, lacking
from companion.web.context import body, services, wording
from companion.web.routes.setup import own_setup, trouble_view
from companion.web.views.log import Json

teaching = Blueprint("teaching", __name__, url_prefix="/teaching")


class Shown(Struct):
    mark: str
    confirmed: bool = False


class Unwanted(Struct):
    names: list[str]


@teaching.get("")
def page() -> str:
    return render_template("teaching.html", simulated=services().camera_loop.simulating)


@teaching.post("/look")
def look() -> Json:
    """The crops and the learning are there without a camera, too."""
    setup, words = services().setup, wording()
    trouble: Json = {"trouble": None}
    crops, learning = services().learning.crops, services().learning
    try:
        own_setup().reserve()
    except Refusal as refusal:
        trouble = trouble_view(refusal)
    return {
        **trouble,
        "has_empty_tray": setup.is_teaching,
        "album": crops.by_mark(),
        "lacking": lacking(crops.counts()),
        "progress": learning.progress,
        "news": learning.news and words(learning.news),
        "is_taught": learning.is_taught,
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
    if shown.mark not in set(PIPS + LETTERS):
        raise Refusal(msg("No die has that face."))
    return own_setup().teach(shown.mark, shown.confirmed)._asdict() | look()


@teaching.post("/remove")
def remove() -> Json:
    services().learning.crops.remove(body(Unwanted).names)
    return {}


@teaching.post("/learn")
def learn() -> Json:
    services().learning.refit()
    return {}


@teaching.post("/reset")
def reset() -> Json:
    services().learning.reset()
    return {}
