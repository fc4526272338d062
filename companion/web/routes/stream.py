"""Server-sent events. Each stream holds a thread, so there are fewer of them than the server has threads."""

import threading
from collections.abc import Iterator

from flask import Response, current_app, stream_with_context
from msgspec import json
from werkzeug.exceptions import ServiceUnavailable

from companion.messages import msg
from companion.table.game.snapshot import Snapshot
from companion.web.access.admission import is_welcome, this_screen
from companion.web.context import language, services, wording
from companion.web.views.live import live_view
from companion.web.views.table import table_view

MOST_STREAMS = 32
HEARTBEAT_SECONDS = 4


class Streams:
    def __init__(self) -> None:
        self._free = threading.BoundedSemaphore(MOST_STREAMS)
        self._worded: dict[str, tuple[int, bytes]] = {}
        self._lock = threading.Lock()

    def table_json(self, now: Snapshot) -> bytes:
        """Worded once for each language and version, however many screens there are."""
        with self._lock:
            version, text = self._worded.get(language(), (None, b""))
            if version != now.version:
                text = json.encode(table_view(now, services().colours, wording()))
                self._worded[language()] = (now.version, text)
            return text

    def open(self, for_the_page: bool) -> Response:
        if not self._free.acquire(blocking=False):
            raise ServiceUnavailable(
                wording()(msg("At most {most} screens can be open at once.", most=MOST_STREAMS))
            )
        response = Response(stream_with_context(self._events(for_the_page)), mimetype="text/event-stream")
        response.call_on_close(self._free.release)
        return response

    def _events(self, for_the_page: bool) -> Iterator[bytes]:
        """The page's stream adds `live` events, which are also a heartbeat that a script can hear."""
        version = update = None
        while not services().closing.is_set():
            update = services().updates.wait(update, HEARTBEAT_SECONDS)
            if not is_welcome():  # Signed out meanwhile.
                return
            now = services().table.now
            said = b"" if now.version == version else b"data: %s\n\n" % self.table_json(now)
            if for_the_page:
                said += b"event: live\ndata: %s\n\n" % json.encode(
                    live_view(services(), this_screen(), wording())
                )
            version = now.version
            yield said or b":\n\n"


def streams() -> Streams:
    found: Streams = current_app.extensions["streams"]
    return found


def table_response(now: Snapshot) -> Response:
    return Response(streams().table_json(now), mimetype="application/json")
