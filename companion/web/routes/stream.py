"""Server-sent events. Each stream holds a thread, so there are fewer of them than the server has threads."""

import threading
import time
from collections import deque
from collections.abc import Iterable, Iterator

from flask import Response, current_app, stream_with_context
from msgspec import json
from werkzeug.exceptions import ServiceUnavailable

from companion.messages import msg
from companion.table.game.live import LiveTable
from companion.table.game.snapshot import Change, Snapshot
from companion.web.access.admission import is_admitted, this_screen
from companion.web.context import language, services, wording
from companion.web.views.live import live_view
from companion.web.views.table import table_view

MOST_STREAMS = 32
HEARTBEAT_SECONDS = 4
DEBOUNCE_SECONDS, MOST_DEBOUNCES = 0.01, 10
MOST_RECENT = 64
MOST_RECENT_MOVES = 20_000  # In all the recent snapshots. After an undo, two of them share few records.


class Streams:
    def __init__(self, table: LiveTable) -> None:
        self._free = threading.BoundedSemaphore(MOST_STREAMS)
        self._worded: dict[tuple[int, str], bytes] = {}
        self._lock = threading.Lock()
        self._recent: deque[Snapshot] = deque(maxlen=MOST_RECENT)
        table.subscribe(self._remember)

    def table_json(self, now: Snapshot) -> bytes:
        """The table as JSON, built once for each version and language however many screens there are."""
        with self._lock:
            if (text := self._worded.get(key := (now.version, language()))) is None:
                text = self._worded[key] = json.encode(table_view(now, services().characters, wording()))
                if len(self._worded) > MOST_RECENT:
                    del self._worded[min(self._worded)]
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
        """Yields table events. The page also gets `live` events, which its script can use as a heartbeat."""
        version = None
        while not services().closing.is_set() and is_admitted():  # It may be signed out meanwhile.
            update = services().updates.count
            now = services().table.now
            tables = [] if for_the_page or version is None else self._between(version, now.version)
            tables += [] if now.version == version else [now]
            said = b"".join(b"data: %s\n\n" % self.table_json(table) for table in tables)
            if for_the_page:
                said += b"event: live\ndata: %s\n\n" % json.encode(
                    live_view(services(), this_screen(), wording())
                )
            version = now.version
            yield said or b":\n\n"
            services().updates.wait(update, HEARTBEAT_SECONDS)
            _debounce()

    def _remember(self, _: Change, now: Snapshot) -> None:
        self._recent.append(now)
        while len(self._recent) > 1 and _moves_in(self._recent) > MOST_RECENT_MOVES:
            self._recent.popleft()

    def _between(self, first: int, last: int) -> list[Snapshot]:
        return list(
            {each.version: each for each in self._recent.copy() if first < each.version < last}.values()
        )


def _moves_in(snapshots: Iterable[Snapshot]) -> int:
    return sum(len(each.match.moves) for each in snapshots if each.match)


def _debounce() -> None:
    """Sleeps while moves keep coming, so that their responses go out before all the streams wake."""
    for _ in range(MOST_DEBOUNCES):
        version = services().table.version
        time.sleep(DEBOUNCE_SECONDS)
        if services().table.version == version:
            return


def streams() -> Streams:
    found: Streams = current_app.extensions["streams"]
    return found


def table_response(now: Snapshot) -> Response:
    return Response(streams().table_json(now), mimetype="application/json")
