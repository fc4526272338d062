"""Which routes are open to players and programs, and the redirect to HTTPS for a keeper's."""

from fnmatch import fnmatch
from urllib.parse import urlsplit

from flask import abort, current_app, redirect, request
from werkzeug.exceptions import Forbidden

from companion.messages import msg
from companion.store.pairing import Program
from companion.web.access.addresses import address_for_others
from companion.web.access.admission import is_keeper, is_private, this_device, this_program
from companion.web.context import wording

# By endpoint. Every other route is for keepers, and so is any page that is asked for with `?keeper`.
OPEN_TO_PLAYERS = (
    *("api.*", "frames.*", "library.*", "play.*", "coach.*", "mending.*", "camera.*", "phone.*"),
    *("history.*", "overlay.*", "devices.joined_already"),
)
OPEN_TO_PROGRAMS = ("api", "frames", "overlay")  # By blueprint.


class KeepersOnly(Forbidden):
    def __init__(self) -> None:
        super().__init__(wording()(msg("Only a keeper can do that.")))


def check_rights() -> None:
    """Refuses a player the keepers' routes. A keeper on plain HTTP is redirected to HTTPS."""
    if program := this_program():
        _check_rights_of(program)
        return
    endpoint = request.endpoint
    is_open = endpoint is None or any(fnmatch(endpoint, pattern) for pattern in OPEN_TO_PLAYERS)
    if (is_open and "keeper" not in request.args) or is_keeper():
        return
    if (device := this_device()) and device.keeper:
        require_https()
    raise KeepersOnly


def require_https() -> None:
    """Unless the request is local or by HTTPS, redirects a GET to HTTPS and refuses any other method."""
    if is_private():
        return
    if (port := current_app.config["TLS_PORT"]) is None:
        raise Forbidden(wording()(msg("That needs HTTPS, which could not be started here.")))
    address = address_for_others(urlsplit(request.host_url).hostname or "", port, "https")
    if request.method == "GET":
        abort(redirect(address + request.full_path.removesuffix("?")))
    raise Forbidden(wording()(msg("That is not taken over plain HTTP. Use {address}", address=address)))


def _check_rights_of(program: Program) -> None:
    if request.endpoint and request.blueprint not in OPEN_TO_PROGRAMS:
        raise Forbidden(wording()(msg("A program’s key opens only /api and /overlay.")))
    if request.method == "POST" and not program.plays:
        raise Forbidden(wording()(msg("This key is only for watching.")))
