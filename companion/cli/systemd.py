"""Notifies systemd that the service is ready or alive. Outside systemd it does nothing."""

import os
import socket
from contextlib import suppress

READY, ALIVE = b"READY=1", b"WATCHDOG=1"


def tell_systemd(news: bytes) -> None:
    if address := os.environ.get("NOTIFY_SOCKET"):
        with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
            systemd.setblocking(False)
            systemd.sendto(news, "\0" + address[1:] if address.startswith("@") else address)
