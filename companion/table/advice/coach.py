"""Hints, the review after the game, and the best robot's choices. None of them waits for a solution."""

import threading
from concurrent.futures import BrokenExecutor, Future
from contextlib import suppress
from typing import TypeVar

from companion.messages import Refusal, msg
from companion.referee.moves import Move
from companion.robots.hints import Hint
from companion.robots.levels import Level
from companion.robots.review import Review
from companion.table.advice import jobs
from companion.table.advice.jobs import Played, played_in, rules_of
from companion.table.advice.solver import Solver
from companion.table.game.live import LiveTable
from companion.table.game.snapshot import Change, Match, Snapshot
from companion.table.low_priority import Worker
from companion.table.updates import Updates

T = TypeVar("T")


class Coach:
    """Gives advice. Slow reviews use a shared worker, so that hints and robots have one to themselves."""

    def __init__(self, table: LiveTable, updates: Updates, slow_worker: Worker) -> None:
        self._table, self._folder, self._lock = table, table.store.folder, threading.Lock()
        self._quick, self._slow_worker, self._solver = Worker(), slow_worker, Solver(self._folder, updates)
        self._prepared: int | None = None
        self._review: tuple[Played, Future[Review | None]] | None = None
        self._reviewed_version: int | None = None  # None for a stored game.
        table.subscribe(self._drop_stale_work)

    @property
    def is_thinking(self) -> bool:
        match = self._table.match
        return bool(match and self._solver.is_solving(rules_of(match)))

    def prepare(self, match: Match) -> None:
        """Begins to solve the game, if anybody at the table will need that."""
        company, strategy = match.record.company, match.setup.game.strategy
        is_needed = company.coached or any(robot.level == Level.BEST for robot in company.robots)
        if is_needed and strategy and strategy.is_prepared and self._prepared != match.number:
            self._prepared, game = match.number, played_in(match)
            self._solver.try_anew()
            with suppress(Exception):  # Whoever comes to need it meets the fault again, and reports it.
                if not _result(self._quick.submit(jobs.is_ready, game, self._folder)):
                    self._solver.solve(game)

    def choice(self, match: Match, level: Level) -> Move:
        game, seed = played_in(match), match.record.company.seed
        move, is_at_its_level = _result(self._quick.submit(jobs.choose, game, self._folder, level, seed))
        if not is_at_its_level:
            self._solver.solve(game)
        return move

    def hint(self, version: int) -> Hint | None:
        """A hint for the awaited player, or None while the game is being solved."""
        match = self._table.now.match_at(version)
        if not match.prompt:
            raise Refusal(msg("The game is over."))
        if match.prompt.player.name not in match.record.company.coached:
            raise Refusal(msg("{name} plays without the coach.", name=match.prompt.player.name))
        game = played_in(match)
        return self._or_solve(self._quick.submit(jobs.hint, game, self._folder), game)

    def review(self, match: Match, version: int | None = None) -> Review | None:
        """The review of a finished game, or None while it is being worked out.

        Given the table's version, the work stops if the table changes.
        """
        if not match.outcome:
            raise Refusal(msg("The game is not over yet."))
        game = played_in(match)
        with self._lock:
            if self.is_thinking or self._solver.is_solving(game.rules):
                return None
            if self._review and self._review[0] != game and not self._review[1].done():
                return None  # Another screen asked first.
            if not self._review or self._review[0] != game:
                self._review = game, self._slow_worker.submit(jobs.review, game, self._folder)
                self._reviewed_version = version
            if not (work := self._review[1]).done():
                return None
            if work.exception() or not work.result():
                self._review = None
        return self._or_solve(work, game)

    def close(self) -> None:
        self._solver.close()
        self._quick.close()

    def _drop_stale_work(self, change: Change, now: Snapshot) -> None:
        """Stops all work for a game that has left the table, and the review of a game that has changed."""
        if change is Change.START:
            self._solver.stop_unless_for(rules_of(now.match) if now.match else None)
            self._quick.stop()  # Idle ones too, since they hold that game's memory.
            self._slow_worker.stop()
        with self._lock:
            if self._review and self._reviewed_version not in (None, now.version):
                if not self._review[1].done():
                    self._slow_worker.stop()
                self._review = None

    def _or_solve(self, work: Future[T | None], game: Played) -> T | None:
        """The job's result. None means that the solution is missing or damaged, and starts the solver."""
        if (answer := _result(work)) is None and not self._solver.solve(game):
            raise self._solver.failure()
        return answer


def _result(work: Future[T]) -> T:
    try:
        return work.result()
    except BrokenExecutor:
        raise Refusal(msg("The coach was interrupted. Try again.")) from None
