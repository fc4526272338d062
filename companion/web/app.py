"""The Flask application."""

import gzip
import mimetypes

from flask import Flask, Response, make_response, render_template, request
from flask_babel import Babel
from werkzeug.exceptions import HTTPException, Unauthorized

from companion.cameras.jpeg import TooLarge
from companion.cameras.pushed import AnotherCamera
from companion.messages import Refusal, msg
from companion.referee.prompts import UnofferedMove
from companion.resources import TRANSLATIONS
from companion.store.faults import StoreFault
from companion.table.game.snapshot import Stale
from companion.table.services import Services
from companion.web.access.admission import Admission, is_keeper, key_shown
from companion.web.access.guard import guard
from companion.web.access.keepers import KeepersOnly
from companion.web.context import LANGUAGES, language, script_words, wording
from companion.web.routes.api import api
from companion.web.routes.calibration import calibration
from companion.web.routes.camera import camera, room
from companion.web.routes.coach import coach
from companion.web.routes.connections import connections
from companion.web.routes.copies import copies
from companion.web.routes.devices import devices
from companion.web.routes.footage import footage
from companion.web.routes.frames import frames
from companion.web.routes.history import history
from companion.web.routes.library import library
from companion.web.routes.mending import mending
from companion.web.routes.overlay import overlay
from companion.web.routes.phone import phone
from companion.web.routes.play import play
from companion.web.routes.setup import setup
from companion.web.routes.stream import Streams
from companion.web.routes.teaching import teaching
from companion.web.routes.tidying import tidying

BLUEPRINTS = (
    *(api, frames, overlay),
    *(library, play, coach, mending, camera, phone, history),
    *(room, footage, tidying, copies, devices, connections, setup, calibration, teaching),
)
STATUSES = {Stale: 409, AnotherCamera: 409, TooLarge: 413, StoreFault: 503}  # Any other refusal is 422.
# On Windows, Python takes these from the registry, where any program may have changed them.
TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
}
PAGES = {Unauthorized: "join.html", KeepersOnly: "keepers_only.html"}


def create_app(
    services: Services, host: str = "0.0.0.0", port: int = 8000, tls_port: int | None = None
) -> Flask:
    """Builds the application. The host and ports are those that the server listens on."""
    for suffix, kind in TYPES.items():
        mimetypes.add_type(kind, suffix)
    app = Flask(__name__)
    app.config.update(HOST=host, PORT=port, TLS_PORT=tls_port)
    app.extensions.update(
        services=services, streams=Streams(services.table), admission=Admission(services.pairing)
    )
    app.json.sort_keys = False  # type: ignore[attr-defined]
    app.jinja_env.policies["json.dumps_kwargs"] = {"ensure_ascii": False}  # And scores stay in seat order.
    Babel(app, default_translation_directories=str(TRANSLATIONS), locale_selector=language)
    guard(app)
    app.after_request(_without_needless_headers)
    app.after_request(_compressed)
    for blueprint in BLUEPRINTS:
        app.register_blueprint(blueprint)
    app.register_error_handler(Refusal, _refused)
    app.register_error_handler(HTTPException, _failed)
    app.jinja_env.globals.update(
        is_keeper=is_keeper, language=language, languages=LANGUAGES, script_words=script_words
    )
    return app


def _without_needless_headers(response: Response) -> Response:
    """Drops headers from static files, of which a page has some ninety. An ETag and uvicorn's date remain."""
    if request.endpoint == "static":
        for name in ("Accept-Ranges", "Content-Disposition", "Date", "Last-Modified"):
            response.headers.remove(name)
    return response


def _compressed(response: Response) -> Response:
    """Gzips static files only, since the length of a compressed page could give away its secrets."""
    if request.endpoint != "static":
        return response
    response.vary.add("Accept-Encoding")
    if response.status_code == 200 and request.accept_encodings["gzip"]:
        response.direct_passthrough = False
        response.set_data(gzip.compress(response.get_data(), mtime=0))
        response.content_encoding = "gzip"
        response.headers["ETag"] = f"W/{response.headers['ETag']}"
    return response


def _refused(refusal: Refusal) -> Response:
    status = next((status for kind, status in STATUSES.items() if isinstance(refusal, kind)), 422)
    words = wording()
    if isinstance(refusal, UnofferedMove):  # The page gives the cause alone, since it has no notation.
        return make_response({"error": words(refusal.message), "cause": words(refusal.objection)}, status)
    return _error(words(refusal.message), status)


def _failed(error: HTTPException) -> Response:
    text = wording()(msg("There is nothing at this address.")) if error.code == 404 else error.description
    # A streaming program shows whatever comes to its audience, so a withdrawn key gets no PIN pad.
    is_an_overlay = request.blueprint == "overlay" and key_shown()
    page = "overlay.html" if is_an_overlay else PAGES.get(type(error), "error.html")
    response = _error(text or error.name, error.code or 500, page)
    response.headers.extend([header for header in error.get_headers() if header[0] != "Content-Type"])
    return response


def _error(text: str, status: int, page: str = "error.html") -> Response:
    if "text/html" in request.accept_mimetypes.values() and not request.path.startswith("/api/"):
        return make_response(render_template(page, text=text), status)
    return make_response({"error": text}, status)
