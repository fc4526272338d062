"""The sockets that the server listens on."""

import socket
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from companion.messages import Refusal, msg
from companion.store.certificate import certificate_in
from companion.web.access.addresses import own_names

USUAL_TLS_PORT = 8443
VANISHED_AFTER_MS = 10_000


class Https(NamedTuple):
    listener: socket.socket
    certificate: Path

    @property
    def port(self) -> int:
        return port_of(self.listener)


def port_of(listener: socket.socket) -> int:
    return int(listener.getsockname()[1])


def listener(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        made = socket.create_server((host, port), family=family, dualstack_ipv6=host == "::")
    except (OSError, ValueError, TypeError) as error:
        problem = msg(
            "Cannot serve on {host}, port {port}. Is another program using it?", host=host, port=port
        )
        raise Refusal(msg("{problem} ({cause})", problem=problem, cause=str(error))) from error
    made.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if hasattr(socket, "TCP_USER_TIMEOUT"):  # Frees the thread of a tablet that fell asleep.
        made.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, VANISHED_AFTER_MS)
    return made


@contextmanager
def https_on(host: str, ports: list[int], folder: Path) -> Iterator[Https]:
    """Yields the certificate, and a listener on the first of the ports that is free."""
    certificate = certificate_in(folder, own_names(host))
    with _first_free(host, *ports) as made:
        yield Https(made, certificate)


def _first_free(host: str, port: int, *others: int) -> socket.socket:
    try:
        return listener(host, port)
    except Refusal:
        if not others:
            raise
        return _first_free(host, *others)
