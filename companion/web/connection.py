"""A connection that costs a thread only while there is work to do.

Left to itself, cheroot lends a thread to a client until it has spoken, so a few dozen that stall would stop
every tap. Here a request is gathered piece by piece, and cheroot gets it when it is whole.
"""

import errno
import io
import socket
import threading
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

import h11
from cheroot.server import HTTPConnection

from companion.web.access.guard import body_limit

LONGEST_HEAD = 32_000
MOST_UNFINISHED = 64
MOST_SLOW_READERS = 16
READING_SECONDS = 30
_FRAMING = (b"content-length", b"transfer-encoding", b"expect")
_BAD_REQUEST = b"HTTP/1.1 400 Bad Request\r\nConnection: close\r\nContent-Length: 0\r\n\r\n"


class Lobby:
    """The clients that are being waited for. To make room, the one that has waited longest is dropped."""

    def __init__(self) -> None:
        self.slow_readers = threading.BoundedSemaphore(MOST_SLOW_READERS)
        self._lock = threading.Lock()
        self._unfinished: dict[socket.socket, None] = {}

    def enter(self, client: socket.socket) -> None:
        with self._lock, suppress(OSError):
            self._unfinished.setdefault(client)
            if len(self._unfinished) > MOST_UNFINISHED:
                del self._unfinished[oldest := next(iter(self._unfinished))]
                oldest.shutdown(socket.SHUT_RDWR)

    def leave(self, client: socket.socket) -> None:
        with self._lock:
            self._unfinished.pop(client, None)


class Gatherer:
    """Gathers one request."""

    def __init__(self) -> None:
        self.parser = h11.Connection(h11.SERVER, LONGEST_HEAD)
        self.is_too_large = False
        self._head: h11.Request | None = None
        self._body = bytearray()
        self._length = self._limit = 0

    def add(self, data: bytes) -> bytes | None:
        """The request, once it is whole or plainly too large. Raises ValueError if it is not HTTP."""
        try:
            self.parser.receive_data(data)
            while (event := self.parser.next_event()) is not h11.NEED_DATA:
                if self._is_last(event):
                    return self._with_plain_length()
        except h11.RemoteProtocolError as error:
            raise ValueError from error
        return None

    def _is_last(self, event: object) -> bool:
        if isinstance(event, h11.Request):
            self._head, self._length = event, int(dict(event.headers).get(b"content-length", 0))
            self._limit = body_limit(urlsplit(event.target.decode()).path)
        elif isinstance(event, h11.Data):
            self._body += event.data
        self._length = max(self._length, len(self._body))
        self.is_too_large = self._length > self._limit
        return self.is_too_large or isinstance(event, h11.EndOfMessage)

    def _with_plain_length(self) -> bytes:
        assert self._head
        start = b"%s %s HTTP/%s" % (self._head.method, self._head.target, self._head.http_version)
        headers = [b"%s: %s" % header for header in self._head.headers if header[0] not in _FRAMING]
        length = b"content-length: %d" % min(self._length, 2**31)
        return b"\r\n".join([start, *headers, length, b"", self._body])


class Inbox(io.BytesIO):
    """What cheroot reads from."""

    bytes_read = 0
    early = b""  # The start of a request that was sent before the last was answered.

    def has_data(self) -> bool:
        return bool(self.early)


class Outbox:
    """What cheroot writes to. Only so many threads may wait for clients that are slow to read."""

    bytes_written = 0

    def __init__(self, client: socket.socket, lobby: Lobby) -> None:
        self._client, self._lobby = client, lobby

    def write(self, data: bytes) -> None:
        sent = 0
        with suppress(BlockingIOError):
            sent = self._client.send(data)
        if sent < len(data):
            self._wait_and_send(data[sent:])

    def _wait_and_send(self, data: bytes) -> None:
        if not self._lobby.slow_readers.acquire(blocking=False):
            raise ConnectionAbortedError(errno.ECONNABORTED, "Too many slow readers")
        try:
            self._client.settimeout(READING_SECONDS)
            self._client.sendall(data)
        finally:
            self._lobby.slow_readers.release()
            self._client.setblocking(False)


class Connection(HTTPConnection):
    def __init__(self, server: Any, client: socket.socket, *more: Any) -> None:
        super().__init__(server, client, *more)
        self.rfile.close()
        self.wfile.close()
        client.setblocking(False)
        self._lobby: Lobby = server.lobby
        self._gatherer: Gatherer | None = Gatherer()  # None once a request has been refused halfway.
        self.rfile, self.wfile = Inbox(), Outbox(client, self._lobby)

    def communicate(self) -> bool:
        """True hands the connection back to cheroot, which calls again when there is more to read."""
        try:
            data, self.rfile = self.rfile.early or self.socket.recv(LONGEST_HEAD), Inbox()
            return bool(data) and self._take(data)
        except BlockingIOError:
            return self._wait()
        except OSError:
            return False

    def close(self) -> None:
        self._lobby.leave(self.socket)
        super().close()

    def _take(self, data: bytes) -> bool:
        if (gatherer := self._gatherer) is None:
            return True
        try:
            request = gatherer.add(data)
        except ValueError:
            self.wfile.write(_BAD_REQUEST)
            return self._ignore_the_rest()
        if request is None:
            return self._wait()
        stays_open = self._answer(request)
        if gatherer.is_too_large:
            return self._ignore_the_rest()
        self._gatherer, self.rfile = Gatherer(), Inbox()
        self.rfile.early = gatherer.parser.trailing_data[0]
        return stays_open

    def _answer(self, request: bytes) -> bool:
        self._lobby.leave(self.socket)
        self.rfile = Inbox(request)
        return bool(super().communicate())  # type: ignore[no-untyped-call]

    def _wait(self) -> bool:
        self._lobby.enter(self.socket)
        return True

    def _ignore_the_rest(self) -> bool:
        """Closing on a client that is still sending would destroy the answer before it is read."""
        self._gatherer, self.rfile = None, Inbox()
        self.socket.shutdown(socket.SHUT_WR)
        return self._wait()
