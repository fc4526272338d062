"""Estimates each player's chance of winning, by playouts in a low-priority process."""

import threading
from concurrent.futures import Future
from dataclasses import dataclass, field
from functools import partial

from companion.robots.simulation import Wins
from companion.table.advice import jobs
from companion.table.advice.jobs import Played, played_in
from companion.table.game.live import LiveTable
from companion.table.low_priority import Worker
from companion.table.updates import Updates

PLAYOUTS = 1000
ENOUGH_TO_SHOW = 200
BATCH = 50  # The next move takes effect between batches, and each takes about a second at most.
MOST_BATCHES = 60


@dataclass
class Estimate:
    """The playouts so far from one version of the table."""

    version: int
    game: Played
    wins: dict[str, float] = field(default_factory=dict)
    playouts: int = 0
    batches: int = 0
    is_done: bool = False
    shares: dict[str, float] | None = None


class Chances:
    def __init__(self, table: LiveTable, updates: Updates, worker: Worker) -> None:
        self._table, self._updates, self._lock = table, updates, threading.RLock()
        self._worker, self._is_working = worker, False
        self._estimate: Estimate | None = None

    @property
    def shares(self) -> dict[str, float] | None:
        """Each player's chance of winning now, or None until it is known. Every change is announced."""
        with self._lock:
            return estimate.shares if (estimate := self._current) else None

    def want(self) -> None:
        """Starts an estimate for the present version. Nothing is worked out unless a screen asks."""
        with self._lock:
            now = self._table.now
            if not self._current and now.match and now.prompt and now.match.setup.game.has_an_end:
                self._estimate = Estimate(now.version, played_in(now.match))
                self._submit_batch()

    @property
    def _current(self) -> Estimate | None:
        return self._estimate if self._estimate and self._estimate.version == self._table.version else None

    def _submit_batch(self) -> None:
        """Submits the next batch, one at a time, so that no queued batch is for an outdated version."""
        if (estimate := self._current) and not (estimate.is_done or self._is_working):
            self._is_working, playouts = True, min(BATCH, PLAYOUTS - estimate.playouts)
            batch = self._worker.submit(jobs.wins, estimate.game, self._table.store.folder, playouts)
            batch.add_done_callback(partial(self._count, estimate))

    def _count(self, estimate: Estimate, batch: Future[Wins | None]) -> None:
        with self._lock:
            if not batch.exception() and (won := batch.result()):
                self._add(estimate, won)
            else:
                estimate.is_done = True
            self._is_working = False
            self._submit_batch()

    def _add(self, estimate: Estimate, won: Wins) -> None:
        for name, count in won.by_name.items():
            estimate.wins[name] = estimate.wins.get(name, 0) + count
        estimate.playouts += won.playouts
        estimate.batches += 1
        estimate.is_done = estimate.playouts >= PLAYOUTS or estimate.batches >= MOST_BATCHES
        if estimate.playouts >= ENOUGH_TO_SHOW and (estimate.is_done or not estimate.shares):
            estimate.shares = {name: wins / estimate.playouts for name, wins in estimate.wins.items()}
            self._updates.announce()
