"""The throw and the scores on a transparent ground, to lay over a stream."""

from flask import Blueprint, Response, render_template

from companion.web.routes.stream import streams

overlay = Blueprint("overlay", __name__, url_prefix="/overlay")


@overlay.get("")
def page() -> str:
    return render_template("overlay.html")


@overlay.get("/events")
def events() -> Response:
    return streams().open(for_the_page=False)
