"""Lowers the priority of a process that does heavy work for the server, and ends it with the server."""

import multiprocessing
import os
import signal
import threading


def lower_priority() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(19)
    threading.Thread(target=_die_with_the_server, daemon=True).start()


def _die_with_the_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)
