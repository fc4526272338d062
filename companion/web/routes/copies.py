"""Downloads a copy of everything, and restores one that is uploaded in small pieces."""

from datetime import date
from typing import Annotated

from flask import Blueprint, Response, render_template
from msgspec import Meta, Struct

from companion.store.copies import PIECE
from companion.web.access.admission import today
from companion.web.context import body, services, wording
from companion.web.views.log import Json

copies = Blueprint("copies", __name__, url_prefix="/copy")


class UploadSize(Struct):
    size: Annotated[int, Meta(ge=0, le=2**53)]


class Sent(Struct):
    ticket: str


class Piece(Sent):
    at: int
    content: bytes  # As base64.


@copies.get("")
def page() -> str:
    return render_template("copy.html")


@copies.get("/download")
def download() -> Response:
    response = Response(services().copies.take(), mimetype="application/zip")
    response.headers.set("Content-Disposition", "attachment", filename=f"dice-companion-{today()}.zip")
    return response


@copies.post("/begin")
def begin() -> Json:
    return {"ticket": services().copies.begin(body(UploadSize).size), "piece": PIECE}


@copies.post("/pieces")
def add() -> Json:
    piece = body(Piece)
    services().copies.add(piece.ticket, piece.at, piece.content)
    return {}


@copies.post("/restore")
def restore() -> Json:
    news = services().copies.restore(body(Sent).ticket)
    services().evenings.reload(trusts_the_date=today() == date.today())
    return {"news": wording()(news)}
