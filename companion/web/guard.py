"""Keeps other web sites from using the table, or looking through its camera, by way of a browser."""

import ipaddress
import socket
from collections.abc import Collection
from urllib.parse import urlsplit

from flask import Flask, Response, request
from werkzeug.exceptions import Forbidden, RequestEntityTooLarge, UnsupportedMediaType

from companion.messages import msg
from companion.referee.transcripts import LARGEST_TRANSCRIPT
from companion.web.context import wording

LARGEST_BODY = 16_000
LARGEST_UPLOAD = LARGEST_TRANSCRIPT * 4 // 3 + LARGEST_BODY
HOME_DOMAINS = ("local", "lan", "home", "home.arpa", "internal", "localdomain", "fritz.box")
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; connect-src 'self'; "
        "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def guard(app: Flask, also_known_as: Collection[str] = ()) -> None:
    machine = socket.gethostname().lower().partition(".")[0]
    names = {"localhost", machine, *(f"{machine}.{domain}" for domain in HOME_DOMAINS), *also_known_as}
    app.config["MAX_CONTENT_LENGTH"] = LARGEST_UPLOAD

    @app.before_request
    def check() -> None:
        _check_host(names)
        if request.origin and request.origin.lower() != f"http://{request.host}".lower():
            raise Forbidden(wording()(msg("Requests from other web sites are refused.")))
        if request.method == "POST":
            _check_body()

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.update(HEADERS)
        response.headers.setdefault("Cache-Control", "no-store")
        return response


def _check_host(names: Collection[str]) -> None:
    """A name that anybody can point at this machine would make their site the same origin as ours."""
    try:
        host = (urlsplit(f"//{request.headers.get('Host', '')}").hostname or "").removesuffix(".")
        if host not in names and not host.endswith(".local"):
            ipaddress.ip_address(host)
    except ValueError:
        raise Forbidden(
            wording()(msg("Open Dice Companion by the address that it printed at start."))
        ) from None


def _check_body() -> None:
    if not request.is_json:
        raise UnsupportedMediaType(wording()(msg("The body must be JSON, sent as application/json.")))
    limit = LARGEST_UPLOAD if request.endpoint == "history.upload" else LARGEST_BODY
    if (request.content_length or 0) > limit:
        raise RequestEntityTooLarge(
            wording()(msg("That is too large. The limit is {limit} bytes.", limit=limit))
        )
