"""One process that serves, on cheroot."""

import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from cheroot.wsgi import Server
from flask import Flask

from companion.messages import Refusal, msg
from companion.table.services import Services
from companion.web.app import create_app
from companion.web.connection import MOST_SLOW_READERS, MOST_UNFINISHED, Connection, Lobby
from companion.web.routes.stream import MOST_STREAMS

THREADS = MOST_STREAMS + MOST_SLOW_READERS + 12  # So that some are always left for taps.
IDLE_SECONDS = 10
VANISHED_AFTER_MS = 10_000


class PatientServer(Server):
    ConnectionClass = Connection
    expiration_interval = 0.1  # Also how soon it notices being stopped.
    keep_alive_conn_limit = 2 * MOST_UNFINISHED

    def __init__(self, host: str, port: int, app: Flask) -> None:
        super().__init__((host, port), app, numthreads=THREADS, request_queue_size=128, timeout=IDLE_SECONDS)
        self.lobby = Lobby()


@contextmanager
def serving(services: Services, host: str, port: int) -> Iterator[int]:
    """Serves while the block runs. Yields the port, which the system chooses if 0 was asked for."""
    server = PatientServer(host, port, create_app(services, host))
    _listen(server, host, port)
    threading.Thread(target=server.serve, name="server", daemon=True).start()
    try:
        yield server.socket.getsockname()[1]
    finally:
        services.closing.set()
        services.updates.announce()
        server.stop()


def _listen(server: Server, host: str, port: int) -> None:
    try:
        server.prepare()
    except (OSError, ValueError) as error:
        problem = msg(
            "Cannot serve on {host}, port {port}. Is another program using it?", host=host, port=port
        )
        raise Refusal(msg("{problem} ({cause})", problem=problem, cause=str(error))) from error
    if hasattr(socket, "TCP_USER_TIMEOUT"):  # Frees the thread of a tablet that fell asleep.
        server.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, VANISHED_AFTER_MS)
