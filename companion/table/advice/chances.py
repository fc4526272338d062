"""Each player's chance of winning, by playouts in a process that gives way to everything else."""

import threading
from concurrent.futures import Future
from functools import partial

from companion.table.advice import jobs
from companion.table.advice.jobs import Played, played_in
from companion.table.game.live import LiveTable
from companion.table.game.snapshot import Change, Snapshot
from companion.table.low_priority import Worker
from companion.table.updates import Updates

PLAYOUTS = 1000
BATCH = 50  # The next move takes effect between batches.
ENOUGH_TO_SHOW = 200

Wins = dict[str, float]


class Chances:
    def __init__(self, table: LiveTable, updates: Updates, worker: Worker) -> None:
        self._table, self._updates, self._lock = table, updates, threading.RLock()
        self._worker = worker
        self._version: int | None = None
        self._wins: Wins = {}
        self._playouts = 0
        self._shares: dict[str, float] | None = None
        table.subscribe(self._forget)

    @property
    def shares(self) -> dict[str, float] | None:
        """For the table as it is now, once they are known. They change only when all screens are told."""
        with self._lock:
            return self._shares if self._version == self._table.version else None

    def want(self) -> None:
        """Nothing is worked out unless a screen shows it."""
        with self._lock:
            now = self._table.now
            if (
                self._version != now.version
                and (match := now.match)
                and match.prompt
                and match.setup.game.has_an_end
            ):
                self._version, self._playouts, self._shares = now.version, 0, None
                self._wins = dict.fromkeys(match.state()["scores"], 0.0)
                self._submit(self._version, played_in(match))

    def _forget(self, change: Change, now: Snapshot) -> None:
        with self._lock:
            if self._version != now.version:
                self._version = None

    def _submit(self, version: int, game: Played) -> None:
        batch = self._worker.submit(jobs.wins, game, self._table.store.folder, BATCH)
        batch.add_done_callback(partial(self._count, version, game))

    def _count(self, version: int, game: Played, batch: Future[Wins]) -> None:
        with self._lock:
            if self._version != version or batch.cancelled() or batch.exception():
                return
            self._playouts += BATCH
            for name, count in batch.result().items():
                self._wins[name] += count
            if self._playouts in (ENOUGH_TO_SHOW, PLAYOUTS):
                self._shares = {name: wins / self._playouts for name, wins in self._wins.items()}
                self._updates.announce()
            if self._playouts < PLAYOUTS:
                self._submit(version, game)
