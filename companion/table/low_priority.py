"""Processes that do heavy work for the server. They give way to everything else, and end with it."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from typing import TypeVar

T = TypeVar("T")


class Worker:
    """One process, which starts when it is first needed, and again if somebody has killed it."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._lock, self._is_closed = threading.RLock(), False

    def submit(self, work: Callable[..., T], *arguments: object) -> Future[T]:
        with self._lock:
            if self._is_closed:
                refused = Future[T]()
                refused.set_exception(BrokenExecutor())
                return refused
            spawn = multiprocessing.get_context("spawn")
            self._pool = self._pool or ProcessPoolExecutor(1, spawn, lower_priority)
            try:
                return self._pool.submit(work, *arguments)
            except BrokenExecutor:
                self._pool = None
                return self.submit(work, *arguments)

    def close(self) -> None:
        self._is_closed = True
        self.stop()

    def stop(self) -> None:
        """Ends the process, and with it all the work that it has been given."""
        with self._lock:
            pool, self._pool = self._pool, None
        if pool:
            for process in list(pool._processes.values()):  # `terminate_workers` came with Python 3.14.
                process.terminate()
            pool.shutdown()


def lower_priority() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(19)
    threading.Thread(target=_die_with_the_server, daemon=True).start()


def _die_with_the_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)
