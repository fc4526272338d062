"""Runs Flask under uvicorn. A request gets a thread once it has arrived, until its client disconnects."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from io import BytesIO
from itertools import takewhile
from typing import Any, NamedTuple
from wsgiref.types import StartResponse, WSGIEnvironment

from a2wsgi import WSGIMiddleware
from flask import Flask
from werkzeug.wsgi import ClosingIterator

from companion.web.access.guard import body_limit

Event = dict[str, Any]
Receive = Callable[[], Awaitable[Event]]
Send = Callable[[Event], Awaitable[None]]

FRAMING = (b"content-length", b"transfer-encoding", b"expect")
LINGER_SECONDS = 5


class Body(NamedTuple):
    content: bytearray
    length: int  # As far as it is known.
    is_whole: bool


class Adapter:
    def __init__(self, app: Flask, threads: int) -> None:
        self._app = app
        self._on_a_thread: Any = WSGIMiddleware(self._answer, threads)  # type: ignore[arg-type]

    def close(self) -> None:
        self._on_a_thread.executor.shutdown(wait=False)

    async def __call__(self, scope: Event, receive: Receive, send: Send) -> None:
        if (body := await _body_of(scope, receive)) is None:
            return
        leaving = asyncio.create_task(_until_gone(receive))
        headers = [header for header in scope["headers"] if header[0] not in FRAMING]
        headers.append((b"content-length", b"%d" % body.length))
        scope = scope | {"headers": headers, "content": body.content, "leaving": leaving}
        try:
            await self._on_a_thread(scope, receive, send if body.is_whole else _lingering(send, leaving))
        finally:
            leaving.cancel()

    def _answer(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        scope = environ["asgi.scope"]
        environ["wsgi.input"] = BytesIO(scope["content"])
        pieces, is_gone = self._app(environ, start_response), scope["leaving"].done
        return ClosingIterator(takewhile(lambda _: not is_gone(), pieces), getattr(pieces, "close", None))


async def _body_of(scope: Event, receive: Receive) -> Body | None:
    """Reads the body, up to just past its limit, for the guard to refuse. None if the client disconnects."""
    content, length = bytearray(), int(dict(scope["headers"]).get(b"content-length", 0))
    while (length := max(length, len(content))) <= body_limit(scope["path"]):
        if (event := await receive())["type"] == "http.disconnect":
            return None
        content += event["body"]
        if not event["more_body"]:
            return Body(content, len(content), is_whole=True)
    return Body(content, min(length, 2**31), is_whole=False)


async def _until_gone(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass


def _lingering(send: Send, leaving: asyncio.Task[None]) -> Send:
    """Wraps `send` to wait before closing, or a client that is still sending would lose the response."""

    async def send_and_linger(event: Event) -> None:
        if "headers" in event:
            event["headers"].append((b"connection", b"close"))
        elif not event.get("more_body"):
            await asyncio.wait([leaving], timeout=LINGER_SECONDS)
        await send(event)

    return send_and_linger
