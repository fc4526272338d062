"""Limits on clients that stall. They cost uvicorn no thread, but it would keep their sockets for ever."""

import asyncio
from typing import Any

import h11
from uvicorn.protocols.http.h11_impl import H11Protocol


class Stalled:
    """A set of stalled clients. Each is dropped after `seconds`, or the oldest when there are too many."""

    def __init__(self, most: int, seconds: float) -> None:
        self._most, self._seconds = most, seconds
        self._deadlines: dict[asyncio.Transport, asyncio.TimerHandle] = {}

    def add(self, client: asyncio.Transport) -> None:
        self._deadlines[client] = asyncio.get_running_loop().call_later(self._seconds, client.abort)
        if len(self._deadlines) > self._most:
            self.discard(oldest := next(iter(self._deadlines)))
            oldest.abort()

    def discard(self, client: asyncio.Transport) -> None:
        if deadline := self._deadlines.pop(client, None):
            deadline.cancel()


class HandshakeTimeoutLoop(asyncio.SelectorEventLoop):
    """An event loop that limits how long a TLS handshake may take. uvicorn has no setting for that."""

    def __init__(self, seconds: float) -> None:
        super().__init__()
        self._seconds = seconds

    async def create_server(self, *args: Any, **kwargs: Any) -> asyncio.Server:
        timeout = self._seconds if kwargs.get("ssl") else None
        return await super().create_server(*args, **kwargs, ssl_handshake_timeout=timeout)


class LimitedProtocol(H11Protocol):
    def __init__(self, senders: Stalled, readers: Stalled, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self._senders, self._readers = senders, readers

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._senders.add(transport)

    def handle_events(self) -> None:
        super().handle_events()
        self._senders.discard(self.transport)
        if self.conn.their_state in (h11.IDLE, h11.SEND_BODY):
            self._senders.add(self.transport)

    def pause_writing(self) -> None:
        super().pause_writing()
        self._readers.add(self.transport)

    def resume_writing(self) -> None:
        super().resume_writing()
        self._readers.discard(self.transport)

    def connection_lost(self, error: Exception | None) -> None:
        super().connection_lost(error)
        self._senders.discard(self.transport)
        self._readers.discard(self.transport)
