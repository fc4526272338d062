"""One process that serves, on cheroot."""

import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager

import ifaddr
from cheroot.wsgi import Server

from companion.messages import Refusal, msg
from companion.table.room import Room
from companion.web.app import create_app
from companion.web.stream import MOST_STREAMS

THREADS = MOST_STREAMS + 16
VANISHED_AFTER_MS = 10_000


@contextmanager
def serving(room: Room, host: str, port: int) -> Iterator[int]:
    """Serves while the block runs. Yields the port, which the system chooses if 0 was asked for."""
    server = Server((host, port), create_app(room, [host.lower()]), numthreads=THREADS, request_queue_size=64)
    try:
        server.prepare()
    except OSError as error:
        problem = msg(
            "Cannot serve on {host}, port {port}. Is another program using it?", host=host, port=port
        )
        raise Refusal(msg("{problem} ({cause})", problem=problem, cause=str(error))) from error
    if hasattr(socket, "TCP_USER_TIMEOUT"):  # Frees the thread of a tablet that fell asleep.
        server.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, VANISHED_AFTER_MS)
    threading.Thread(target=server.serve, name="server", daemon=True).start()
    try:
        yield server.socket.getsockname()[1]
    finally:
        room.closing.set()
        room.table.announce()
        server.stop()


def address_for_others(host: str, port: int) -> str:
    """What a tablet should open. Of several addresses, the one that looks most like a home network's."""
    if host in ("0.0.0.0", "::"):
        host = min(
            _own_addresses(), key=lambda address: not address.startswith("192.168."), default="localhost"
        )
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _own_addresses() -> list[str]:
    addresses = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    return [ip for ip in addresses if isinstance(ip, str) and not ip.startswith(("127.", "169.254."))]
