"""The thread that publishes to one broker, so that no move waits for it."""

import secrets
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import closing
from queue import Empty, SimpleQueue
from typing import NamedTuple

from companion.messages import Message
from companion.store.broker import Broker
from companion.table.lamps.connection import PATIENCE_SECONDS, SILENT, Connection, Trouble
from companion.table.lamps.topics import DISCOVERY, MOMENT, ONLINE, STATUS, TABLE

RETRY_SECONDS = 2
AFTER_A_REFUSAL = 10  # A factor on that, since each try is a line in the broker's log.


class News(NamedTuple):
    state: bytes
    moments: Sequence[bytes]
    stale_at: float


class Publisher:
    """Connects, and again whenever that fails. It reports each failure, and None for each success."""

    def __init__(self, broker: Broker, report: Callable[["Publisher", Message | None], None]) -> None:
        self.broker, self._report = broker, report
        self._news = SimpleQueue[News | None]()
        self._state: bytes | None = None
        self._closing, self._clears_up = threading.Event(), False
        self._thread = threading.Thread(target=self._run, name="lamps", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def tell(self, state: bytes, moments: Sequence[bytes] = ()) -> None:
        self._news.put(News(state, moments, time.monotonic() + PATIENCE_SECONDS))

    def close(self, clears_up: bool = False) -> None:
        """Sends what waits, and stops. To clear up is to remove what the broker has retained."""
        self._clears_up = clears_up
        self._closing.set()
        self._news.put(None)
        self._thread.join(PATIENCE_SECONDS)

    def _run(self) -> None:
        # With the same id, a broker ends the old connection and publishes its will before it takes the new.
        client_id, has_failed = f"dicecompanion{secrets.token_hex(5)}", False
        while True:
            try:
                with closing(Connection(client_id)) as connection:
                    connection.open(self.broker)
                    if has_failed:
                        self._skip_to_the_latest_state()
                    self._serve(connection)
                    return
            except Trouble as trouble:
                self._report(self, trouble.message)
                pause = RETRY_SECONDS * (1 if trouble.message == SILENT else AFTER_A_REFUSAL)
            has_failed = True
            self._skip_to_the_latest_state()  # Also while the broker is away, or the queue would only grow.
            if self._closing.wait(pause):
                return

    def _skip_to_the_latest_state(self) -> None:
        while not self._news.empty():
            if news := self._news.get():
                self._state = news.state

    def _serve(self, connection: Connection) -> None:
        for topic, payload in {**DISCOVERY, TABLE: self._state, STATUS: ONLINE}.items():
            if payload:
                connection.retain(topic, payload)
        self._report(self, None)
        while not (self._closing.is_set() and self._news.empty()):
            try:
                if news := self._news.get(timeout=1):
                    self._publish(news, connection)
            except Empty:
                connection.keep_alive()
        for topic in (*DISCOVERY, TABLE) if self._clears_up else ():
            connection.retain(topic, b"")

    def _publish(self, news: News, connection: Connection) -> None:
        """Publishes the state first. Its receipt shows that the moments will not lie in a stalled broker."""
        self._state = news.state
        connection.retain(TABLE, news.state)
        for moment in news.moments if time.monotonic() < news.stale_at else ():
            connection.send(MOMENT, moment)
