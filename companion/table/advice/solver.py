"""Solves one game at a time, in a process that ends with the work and so gives its memory back."""

import threading
from concurrent.futures import Future
from pathlib import Path

from companion.messages import Refusal, msg
from companion.table.advice import jobs
from companion.table.advice.jobs import Played, Rules
from companion.table.low_priority import Worker
from companion.table.updates import Updates

MOST_TRIES = 2  # For one game on the table. The disk may not take the solution.


class Solver:
    def __init__(self, folder: Path, updates: Updates) -> None:
        self._folder, self._updates, self._lock = folder, updates, threading.RLock()
        self._worker = Worker()
        self._job: Future[None] | None = None
        self._rules: Rules | None = None
        self._tries, self._was_killed = 0, False

    def is_solving(self, rules: Rules) -> bool:
        return self._job is not None and self._rules == rules

    def solve(self, game: Played) -> bool:
        """Begins to solve the game, in place of any other. Returns False if the tries are used up."""
        with self._lock:
            if self.is_solving(game.rules):
                return True
            self._tries = self._tries + 1 if self._rules == game.rules else 1
            if self._tries > MOST_TRIES:
                return False
            self._stop()
            self._job, self._rules = self._worker.submit(jobs.solve, game, self._folder), game.rules
            self._job.add_done_callback(self._finish)
        self._updates.announce()
        return True

    def failure(self) -> Refusal:
        """The refusal that says why solving failed. If the process was killed, it may be tried again."""
        if not self._was_killed:
            return Refusal(msg("The coach cannot save what it works out. The disk may be full."))
        self.try_anew()
        return Refusal(msg("The coach was stopped while it thought, perhaps for lack of memory. Try again."))

    def try_anew(self) -> None:
        self._tries = 0

    def stop_unless_for(self, rules: Rules | None) -> None:
        with self._lock:
            if rules != self._rules:
                self._stop()

    def close(self) -> None:
        self._worker.close()

    def _stop(self) -> None:
        if self._job:
            self._job = self._rules = None
            self._worker.stop()

    def _finish(self, job: Future[None]) -> None:
        with self._lock:
            if job is self._job:
                self._job, self._was_killed = None, job.exception() is not None
                self._worker.stop()
        self._updates.announce()
