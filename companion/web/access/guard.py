"""Checks every request. Keeps out strangers and other web sites, and keeps players off keepers' routes."""

import ipaddress
from collections.abc import Collection
from urllib.parse import urlsplit

from flask import Flask, Response, request
from werkzeug.exceptions import (
    BadRequest,
    Forbidden,
    RequestEntityTooLarge,
    Unauthorized,
    UnsupportedMediaType,
)

from companion.cameras.jpeg import LARGEST_JPEG
from companion.messages import msg
from companion.referee.transcripts import LARGEST_TRANSCRIPT
from companion.store.copies import PIECE
from companion.web.access.addresses import machine_name
from companion.web.access.admission import (
    COOKIE,
    KEEPERS_COOKIE,
    admission,
    is_admitted,
    key_shown,
    set_cookie,
    this_device,
    today,
)
from companion.web.access.keepers import check_rights
from companion.web.context import wording

LONGEST_HEAD, LARGEST_BODY = 32_000, 16_000
FRAMES = "/api/frames"
LARGER_BODIES = {
    "/history/import": LARGEST_TRANSCRIPT * 4 // 3 + LARGEST_BODY,  # As base64.
    "/copy/pieces": PIECE * 4 // 3 + LARGEST_BODY,
    FRAMES: LARGEST_JPEG,
}
OPEN_TO_STRANGERS = ("static", "devices.join", "devices.become_a_keeper")
NOT_JOINED = msg("This device has not joined. Open the page and type the PIN.")
UNKNOWN_KEY = msg("That key is not in use. A keeper can make a new one.")
HOME_DOMAINS = ("local", "lan", "home", "home.arpa", "internal", "localdomain", "fritz.box")
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; connect-src 'self'; "
        "manifest-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def guard(app: Flask) -> None:
    machine, host = machine_name(), app.config["HOST"].lower()
    names = {"localhost", host, machine, *(f"{machine}.{domain}" for domain in HOME_DOMAINS)}

    @app.before_request
    def check() -> None:
        _check_size()
        _check_host(names)
        _check_origin()
        if request.endpoint not in OPEN_TO_STRANGERS:
            if not is_admitted():
                raise Unauthorized(wording()(UNKNOWN_KEY if key_shown() else NOT_JOINED))
            check_rights()
        if request.method == "POST":
            _check_type()
        if device := this_device():
            admission().pairing.note_use(device, today())

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.update(HEADERS)
        response.headers.setdefault("Cache-Control", "no-store")
        if response.mimetype == "text/html" and this_device():
            set_cookie(COOKIE, request.cookies[COOKIE], response)
            if request.is_secure and KEEPERS_COOKIE in request.cookies:
                set_cookie(KEEPERS_COOKIE, request.cookies[KEEPERS_COOKIE], response)
        return response


def body_limit(path: str) -> int:
    return LARGER_BODIES.get(path, LARGEST_BODY)


def _check_size() -> None:
    """Refuses too large a head or body. The server sets `Content-Length` even for a chunked request."""
    if len(request.full_path) + len(str(request.headers)) > LONGEST_HEAD:
        raise BadRequest(wording()(msg("That is too large. The limit is {limit} bytes.", limit=LONGEST_HEAD)))
    if (request.content_length or 0) > (limit := body_limit(request.path)):
        raise RequestEntityTooLarge(
            wording()(msg("That is too large. The limit is {limit} bytes.", limit=limit))
        )


def _check_type() -> None:
    """Refuses all but JSON and pushed pictures, which another site cannot make a browser send unasked."""
    if request.is_json:
        return
    if request.path != FRAMES:
        raise UnsupportedMediaType(wording()(msg("The body must be JSON, sent as application/json.")))
    if not request.mimetype.startswith("image/"):
        raise UnsupportedMediaType(wording()(msg("The body must be a JPEG picture, sent as image/jpeg.")))


def _check_host(names: Collection[str]) -> None:
    """Refuses a host name that anybody could point at this machine, which stops DNS rebinding."""
    try:
        host = (urlsplit(f"//{request.headers.get('Host', '')}").hostname or "").removesuffix(".")
        if host not in names and not host.endswith(".local"):
            ipaddress.ip_address(host)
    except ValueError:
        raise Forbidden(
            wording()(msg("Open Dice Companion by the address that it printed at start."))
        ) from None


def _check_origin() -> None:
    if request.origin is not None and request.origin.lower() != f"{request.scheme}://{request.host}".lower():
        raise Forbidden(wording()(msg("Requests from other web sites are refused.")))
