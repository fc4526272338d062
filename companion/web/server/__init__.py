"""One process that serves HTTP and HTTPS, on uvicorn."""

import asyncio
import threading
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from functools import partial
from socket import socket
from typing import Any, cast

from flask import Flask
from uvicorn import Config, Server

from companion.table.services import Services
from companion.web.access.guard import LONGEST_HEAD
from companion.web.app import create_app
from companion.web.routes.stream import MOST_STREAMS
from companion.web.server.adapter import Adapter
from companion.web.server.listeners import Https, listener, port_of
from companion.web.server.stalls import HandshakeTimeoutLoop, LimitedProtocol, Stalled

MOST_UNFINISHED, IDLE_SECONDS = 64, 10
MOST_SLOW_READERS, READING_SECONDS = 16, 30
THREADS = MOST_STREAMS + MOST_SLOW_READERS + 12  # So that some are always left for taps.


@contextmanager
def serving(services: Services, host: str, port: int, https: Https | None = None) -> Iterator[int]:
    """Serves while the block runs. Yields the plain port, which the system chooses if 0 was asked for."""
    with listener(host, port) as plain:
        app = create_app(services, host, port_of(plain), https and https.port)
        with _running(app, plain, https):
            try:
                yield port_of(plain)
            finally:
                services.closing.set()
                services.updates.announce()


@contextmanager
def _running(app: Flask, plain: socket, https: Https | None) -> Iterator[None]:
    stalled = Stalled(MOST_UNFINISHED, IDLE_SECONDS), Stalled(MOST_SLOW_READERS, READING_SECONDS)
    with closing(Adapter(app, THREADS)) as adapter:
        config = partial(
            Config,
            adapter,
            http=cast(Any, partial(LimitedProtocol, *stalled)),
            ws="none",
            lifespan="off",
            timeout_graceful_shutdown=2,
            proxy_headers=False,
            server_header=False,
            timeout_keep_alive=IDLE_SECONDS,
            h11_max_incomplete_event_size=LONGEST_HEAD,
            log_config=None,
            log_level="error",
            access_log=False,
        )
        servers = {Server(config()): plain}
        if https:
            servers[Server(config(ssl_certfile=https.certificate))] = https.listener
        stopping = threading.Event()
        thread = threading.Thread(target=_run, args=[servers, stopping], name="server")
        thread.start()
        try:
            yield
        finally:
            stopping.set()
            thread.join()


def _run(servers: Mapping[Server, socket], stopping: threading.Event) -> None:
    with asyncio.Runner(loop_factory=partial(HandshakeTimeoutLoop, IDLE_SECONDS)) as runner:
        runner.run(_serve(servers, stopping))


async def _serve(servers: Mapping[Server, socket], stopping: threading.Event) -> None:
    running = asyncio.gather(*(server.serve([socket]) for server, socket in servers.items()))
    await asyncio.to_thread(stopping.wait)
    for server in servers:
        server.should_exit = True
        for connection in server.server_state.connections:  # A stalled one would hold up the end.
            connection.transport.abort()
    await running
