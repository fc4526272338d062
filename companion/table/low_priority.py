"""A process of the lowest priority that does heavy work for the server, and ends with it."""

import ctypes
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import TypeVar

T = TypeVar("T")

NICENESS = 19
THIS_PROCESS = ctypes.c_void_p(-1)  # Its handle, on Windows.


class Worker:
    """Runs one job at a time in a process that starts when it is needed.

    A job whose process is stopped or killed fails with `BrokenExecutor`.
    """

    def __init__(self) -> None:
        self._jobs = ThreadPoolExecutor(1, "worker")  # Callbacks run here, clear of the pool's own locks.
        self._pool: ProcessPoolExecutor | None = None
        self._lock, self._stops, self._is_closed = threading.RLock(), 0, False

    def submit(self, work: Callable[..., T], *arguments: object) -> Future[T]:
        return self._jobs.submit(self._run, self._stops, work, *arguments)

    def stop(self) -> None:
        """Ends the process, which gives its memory back, and fails all the jobs that are not done."""
        with self._lock:
            self._stops += 1
            if self._pool:
                self._lifeline.close()
                self._pool = None

    def close(self) -> None:
        self._is_closed = True
        self.stop()

    def _run(self, stops: int, work: Callable[..., T], *arguments: object) -> T:
        with self._lock:
            if self._is_closed or stops != self._stops:
                raise BrokenExecutor
            try:
                job = (self._pool or self._start()).submit(work, *arguments)
            except BrokenExecutor:  # The process was killed before this job.
                job = self._start().submit(work, *arguments)
        return job.result()

    def _start(self) -> ProcessPoolExecutor:
        spawn = multiprocessing.get_context("spawn")
        far_end, self._lifeline = spawn.Pipe(duplex=False)
        self._pool = ProcessPoolExecutor(1, spawn, _prepare, (far_end, NICENESS))
        return self._pool


def _prepare(lifeline: Connection, niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform == "win32":
        ctypes.windll.kernel32.SetPriorityClass(THIS_PROCESS, subprocess.IDLE_PRIORITY_CLASS)
    else:
        os.nice(niceness)
    threading.Thread(target=_exit_when_closed, args=[lifeline], daemon=True).start()


def _exit_when_closed(lifeline: Connection) -> None:
    """Ends the process when the server closes its end of the pipe, or dies."""
    with suppress(EOFError, OSError):
        lifeline.recv()
    os._exit(0)
