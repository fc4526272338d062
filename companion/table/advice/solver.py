"""Solves one game at a time, in a process that ends with the work and so gives its memory back."""

import multiprocessing
import threading
from multiprocessing.process import BaseProcess
from pathlib import Path

from companion.messages import Refusal, msg
from companion.table.advice import jobs
from companion.table.advice.jobs import Played, Rules
from companion.table.updates import Updates

MOST_TRIES = 2  # For one game on the table. The disk may not take the solution.


class Solver:
    def __init__(self, folder: Path, updates: Updates) -> None:
        self._folder, self._updates, self._lock = folder, updates, threading.Lock()
        self._process: BaseProcess | None = None
        self._rules: Rules | None = None
        self._tries, self._was_killed, self._is_closed = 0, False, False

    def is_solving(self, rules: Rules) -> bool:
        return self._process is not None and self._rules == rules

    def solve(self, game: Played) -> bool:
        """Begins to solve the game, in place of any other. False if it has tried in vain."""
        with self._lock:
            if self.is_solving(game.rules):
                return True
            self._tries = self._tries + 1 if self._rules == game.rules else 1
            if self._tries > MOST_TRIES or self._is_closed:
                return False
            self._stop()
            spawn = multiprocessing.get_context("spawn")
            process = spawn.Process(target=jobs.solve, args=[game, self._folder], daemon=True)
            process.start()
            self._process, self._rules = process, game.rules
            threading.Thread(target=self._wait_for, args=[process], name="solver", daemon=True).start()
        self._updates.announce()
        return True

    def give_up(self) -> Refusal:
        """Says why the tries were in vain. A solver that was killed may be tried again."""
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
        with self._lock:
            self._is_closed = True
            self._stop()

    def _stop(self) -> None:
        if self._process:
            self._process.terminate()
            self._process = self._rules = None

    def _wait_for(self, process: BaseProcess) -> None:
        process.join()
        with self._lock:
            if process is self._process:
                self._process, self._was_killed = None, process.exitcode != 0
        self._updates.announce()
