"""The page on which the family's dice are taught and learnt."""

from flask import Blueprint, Response, abort, render_template
from msgspec import Struct

from companion.messages import Refusal, msg
from companion.store.faults import faults
from companion.vision.crops import LETTERS, PIPS, lacking
from companion.web.context import body, room, wording
from companion.web.views.log import Json

teaching = Blueprint("teaching", __name__, url_prefix="/teaching")


class Shown(Struct):
    mark: str
    confirmed: bool = False


class Unwanted(Struct):
    names: list[str]


@teaching.get("")
def page() -> str:
    return render_template("teaching.html", simulated=room().lookout.simulating)


@teaching.post("/look")
def look() -> Json:
    """The album and the learning are there without a camera, too."""
    workshop, words, trouble = room().workshop, wording(), None
    album, learning = workshop.eyes.album, workshop.eyes.learning
    try:
        workshop.borrow()
    except Refusal as refusal:
        trouble = words(refusal.message)
    return {
        "trouble": trouble,
        "has_empty_tray": workshop.is_teaching,
        "album": album.by_mark(),
        "lacking": lacking(album.counts()),
        "progress": learning.progress,
        "news": learning.news and words(learning.news),
        "is_taught": learning.is_taught,
    }


@teaching.get("/dice/<name>")
def crop(name: str) -> Response:
    album = room().workshop.eyes.album
    if name not in album.names():
        abort(404)
    with faults():
        return Response(album.file(name).path.read_bytes(), mimetype="image/png")


@teaching.post("/empty")
def empty() -> Json:
    room().workshop.start_teaching()
    return {}


@teaching.post("/show")
def show() -> Json:
    shown = body(Shown)
    if shown.mark not in set(PIPS + LETTERS):
        raise Refusal(msg("No die has that face."))
    return room().workshop.teach(shown.mark, shown.confirmed)._asdict() | look()


@teaching.post("/remove")
def remove() -> Json:
    room().workshop.eyes.album.remove(body(Unwanted).names)
    return {}


@teaching.post("/learn")
def learn() -> Json:
    room().workshop.eyes.learning.refit()
    return {}


@teaching.post("/reset")
def reset() -> Json:
    room().workshop.eyes.learning.reset()
    return {}
