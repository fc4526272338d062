"""Asks a Dice Companion that is already running on this machine."""

import json
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from typing import Any

Answer = dict[str, Any]

_NO_ANSWER = (OSError, HTTPException, ValueError, TypeError, RecursionError)


def status_of_server(port: int) -> Answer | None:
    """The first live status that a Dice Companion on this port sends its page, or None if none answers."""
    with suppress(*_NO_ANSWER), closing(HTTPConnection("127.0.0.1", port, timeout=5)) as server:
        server.request("GET", "/page/events")
        with server.getresponse() as stream:
            if stream.headers.get_content_type() == "text/event-stream":
                for line in stream:
                    if line == b"event: live\n":
                        return dict(json.loads(stream.readline().removeprefix(b"data: ")))
    return None


def invitation_of_server(port: int) -> Answer:
    """Where the server asks a phone to go. It has no `address` if HTTPS is off."""
    with suppress(*_NO_ANSWER), closing(HTTPConnection("127.0.0.1", port, timeout=5)) as server:
        server.request("GET", "/phone/invitation")
        return dict(json.load(server.getresponse()))
    return {}
