"""The page that makes a phone the camera, and the invitation that leads to it."""

from io import BytesIO

from flask import Blueprint, Response, current_app, render_template, request
from msgspec import Struct

from companion.cameras.pushed import News
from companion.messages import Refusal, msg
from companion.web.access.addresses import address_for_others, hosts_for_others, joining_code
from companion.web.access.admission import admission, is_keeper, this_device
from companion.web.context import body, services
from companion.web.views.log import Json

phone = Blueprint("phone", __name__, url_prefix="/phone")


class Phone(Struct):
    sender: str


class Report(Phone):
    news: News


@phone.get("")
def page() -> str:
    return render_template("phone.html")


@phone.get("/play")
def game_page() -> str:
    """The game's page, which at this address also sends frames."""
    return render_template("play.html", tv=False)


@phone.get("/invitation")
def invitation() -> Json:
    pin = admission().pairing.codes.spaced_pin if is_keeper() else None
    return {
        "address": f"{_secure_address()}/phone",
        "hosts": _hosts(),
        "pin": pin,
        "key": _key_for_the_phone(),
    }


@phone.get("/code.svg")
def code() -> Response:
    drawing, qr = BytesIO(), joining_code(_secure_address(), _key_for_the_phone(), "/phone")
    qr.save(drawing, "svg", light="#fff", omitsize=True)
    return Response(drawing.getvalue(), mimetype="image/svg+xml")


@phone.post("/news")
def news() -> Json:
    report = body(Report)
    services().camera_loop.hear_from(report.sender, report.news)
    return {}


@phone.post("/take-over")
def take_over() -> Json:
    sender = body(Phone).sender
    services().chooser.choose_the_phone()
    services().camera_loop.hand_to(sender)
    return {}


def _key_for_the_phone() -> str:
    """The code that lets a phone join: the key for a keeper, or a ticket, since players must not learn it."""
    codes, device = admission().pairing.codes, this_device()
    return codes.ticket_from(device.id) if device and not is_keeper() else codes.key


def _hosts() -> list[str]:
    return hosts_for_others(current_app.config["HOST"])


def _secure_address() -> str:
    """The address of the host that `?host=N` picks, or of the likeliest if there is no such host."""
    if (port := current_app.config["TLS_PORT"]) is None:
        raise Refusal(msg("A phone’s camera needs HTTPS, which could not be started here."))
    hosts, place = _hosts(), request.args.get("host", 0, type=int)
    return address_for_others(hosts[place if 0 <= place < len(hosts) else 0], port, "https")
