"""Joining, the joined devices, the card for the box, and switching off."""

import os
from pathlib import Path

import segno
from flask import Blueprint, Response, current_app, jsonify, redirect, render_template, request
from flask.typing import ResponseReturnValue
from markupsafe import Markup
from msgspec import Struct
from segno.helpers import make_wifi_data
from werkzeug.exceptions import Forbidden

from companion.messages import Refusal, msg
from companion.referee.seats import check_name_text
from companion.referee.text import visible
from companion.web.access.addresses import address_by_name, address_for_others, joining_code, keepers_link
from companion.web.access.admission import COOKIE, KEEPERS_COOKIE, admission, set_cookie, this_device, today
from companion.web.access.keepers import require_https
from companion.web.context import body, services, wording
from companion.web.views.log import Json

# A word in the User-Agent, and what we call the device. Order matters: some also have the words below.
KINDS = {
    "iPad": "iPad",
    "iPhone": "iPhone",
    "TV": "TV",
    "Android": "Android",
    "CrOS": "Chromebook",
    "Windows": "Windows",
    "Macintosh": "iPad / Mac",
    "Linux": "Linux",
}

devices = Blueprint("devices", __name__)


class JoinRequest(Struct):
    code: str


class Chosen(Struct):
    id: str


class Named(Chosen):
    name: str


@devices.post("/join")
def join() -> Response:
    rights, response = admission().check_code(body(JoinRequest).code), jsonify({})
    if rights.is_a_keeper and not request.is_secure:
        raise Forbidden(wording()(msg("The keeper’s code is taken only by HTTPS. Scan it again.")))
    secret = request.cookies.get(COOKIE, "")
    if this_device() is None:
        kind = next((kind for sign, kind in KINDS.items() if sign in request.user_agent.string), "")
        set_cookie(COOKIE, secret := admission().pairing.admit(kind, today(), rights.invited_by), response)
    if rights.is_a_keeper:
        set_cookie(KEEPERS_COOKIE, admission().pairing.make_keeper(secret), response)
    return response


@devices.get("/keeper")
def become_a_keeper() -> str:
    """The page that the keeper's code opens. Its script sends the key, also from a device that has joined."""
    require_https()
    return render_template("join.html")


@devices.get("/join")
def joined_already() -> ResponseReturnValue:
    return redirect("/#")  # Without a fragment of its own, the address would keep the key.


@devices.get("/devices")
def page() -> str:
    return _invitation(
        "devices.html",
        devices=admission().pairing.devices[::-1],
        this_device=this_device(),
        makers_of_keys={program.made_by for program in admission().pairing.programs},
        is_present=admission().is_present,
        keepers_code=_keepers_code(),
        can_switch_off=_power_switch() is not None,
    )


@devices.get("/devices/card")
def card() -> str:
    name, password = (os.environ.get(f"DICE_COMPANION_HOTSPOT_{part}") for part in ("NAME", "PASSWORD"))
    hotspot = name and {
        "name": name,
        "password": password,
        "qr": _drawn(segno.make_qr(make_wifi_data(name, password, "WPA"))),
        "address": address_for_others("10.42.0.1", listening()[1]),
    }
    return _invitation("card.html", hotspot=hotspot)


@devices.post("/devices/sign-out")
def sign_out() -> Json:
    admission().pairing.sign_out(body(Chosen).id)
    services().updates.announce()  # Wakes its stream, which then ends.
    return {}


@devices.post("/devices/name")
def rename() -> Json:
    """Names a device. With an empty name, it is called by its kind again."""
    named = body(Named)
    name = visible(named.name)
    check_name_text(name)
    admission().pairing.rename(named.id, name)
    return {}


@devices.post("/devices/renew")
def renew() -> Json:
    admission().pairing.renew_codes()
    return {}


@devices.post("/devices/switch-off")
def switch_off() -> Json:
    """Creates the file that makes a systemd unit shut the Pi down. The server has no right to do so."""
    if (switch := _power_switch()) is None:
        raise Refusal(msg("Only a Pi set up by the installer can be switched off from here."))
    try:
        switch.touch()
    except OSError as error:
        raise Refusal(msg("The Pi could not be switched off: {cause}", cause=str(error))) from error
    return {}


def _keepers_code() -> Json | None:
    if (port := current_app.config["TLS_PORT"]) is None:
        return None
    link = keepers_link(current_app.config["HOST"], port, admission().pairing.keepers_key)
    return {"qr": _drawn(segno.make_qr(link)), "link": link}


def _power_switch() -> Path | None:
    path = os.environ.get("DICE_COMPANION_POWER_SWITCH")
    return Path(path) if path else None


def listening() -> tuple[str, int]:
    return current_app.config["HOST"], current_app.config["PORT"]


def _invitation(template: str, **more: object) -> str:
    codes = admission().pairing.codes
    return render_template(
        template,
        pin=codes.spaced_pin,
        address=address_for_others(*listening()),
        address_by_name=address_by_name(*listening()),
        qr_for=lambda address: _drawn(joining_code(address, codes.key)),
        **more,
    )


def _drawn(code: segno.QRCode) -> Markup:
    return Markup(code.svg_inline(omitsize=True, light="#fff", svgclass="qr", lineclass=None))
