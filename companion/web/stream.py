"""Server-sent events. Each stream holds a thread, so there are fewer of them than the server has threads."""

import threading
from collections.abc import Iterator

from flask import Response, current_app, stream_with_context
from msgspec import json
from werkzeug.exceptions import ServiceUnavailable

from companion.messages import msg
from companion.web.context import language, room, wording
from companion.web.door import is_welcome
from companion.web.views.live import live_view
from companion.web.views.table import table_view

MOST_STREAMS = 32
HEARTBEAT_SECONDS = 4


class Streams:
    def __init__(self) -> None:
        self._free = threading.BoundedSemaphore(MOST_STREAMS)
        self._worded: dict[str, tuple[int, bytes]] = {}

    def table_json(self) -> bytes:
        """Worded once for each language and version, however many screens there are."""
        table = room().table
        with table.lock:
            version, text = self._worded.get(language(), (None, b""))
            if version != table.version:
                text = json.encode(table_view(room(), wording()))
                self._worded[language()] = (table.version, text)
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
        table, closing = room().table, room().closing
        version = news = None
        while not closing.is_set():
            with table.lock:
                if table.news == news:
                    table.lock.wait(HEARTBEAT_SECONDS)
                if not is_welcome():  # Signed out meanwhile.
                    return
                said = b"" if table.version == version else b"data: %s\n\n" % self.table_json()
                if for_the_page:
                    said += b"event: live\ndata: %s\n\n" % json.encode(live_view(room(), wording()))
                version, news = table.version, table.news
            yield said or b":\n\n"


def streams() -> Streams:
    found: Streams = current_app.extensions["streams"]
    return found


def table_response() -> Response:
    return Response(streams().table_json(), mimetype="application/json")
