"""Each player's chance of winning, by playouts in a process that gives way to everything else."""

import multiprocessing
import threading
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from functools import partial
from random import Random

from companion.games import find_game
from companion.referee.offers import Throwing
from companion.referee.playouts import play_out
from companion.referee.prompts import Prompt
from companion.referee.referee import Referee
from companion.referee.transcripts import replaying
from companion.table.game.live import LiveTable
from companion.table.game.records import exported
from companion.table.game.snapshot import Change, Snapshot
from companion.table.low_priority import lower_priority
from companion.table.updates import Updates

PLAYOUTS = 1000
BATCH = 50  # The next move takes effect between batches.
ENOUGH_TO_SHOW = 200

Wins = dict[str, float]


class Chances:
    def __init__(self, table: LiveTable, updates: Updates) -> None:
        self._table, self._updates, self._lock = table, updates, threading.RLock()
        self._pool: ProcessPoolExecutor | None = None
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
                self._submit(self._version, exported(match.record, match.moves))

    def close(self) -> None:
        with self._lock:
            pool, self._version = self._pool, None
        if pool:
            pool.shutdown(cancel_futures=True)

    def _forget(self, change: Change, now: Snapshot) -> None:
        with self._lock:
            if self._version != now.version:
                self._version = None

    def _submit(self, version: int, transcript: str) -> None:
        self._pool = self._pool or ProcessPoolExecutor(
            1, multiprocessing.get_context("spawn"), lower_priority
        )
        try:
            batch = self._pool.submit(playouts, transcript, BATCH)
        except BrokenExecutor:  # Somebody killed the process. The next move starts another.
            self._pool = None
        else:
            batch.add_done_callback(partial(self._count, version, transcript))

    def _count(self, version: int, transcript: str, batch: Future[Wins | None]) -> None:
        with self._lock:
            if self._version != version or batch.cancelled() or batch.exception():
                return
            if (wins := batch.result()) is None:
                self._shares = None
                return
            self._playouts += BATCH
            for name, count in wins.items():
                self._wins[name] += count
            if self._playouts in (ENOUGH_TO_SHOW, PLAYOUTS):
                self._shares = {name: wins / self._playouts for name, wins in self._wins.items()}
                self._updates.announce()
            if self._playouts < PLAYOUTS:
                self._submit(version, transcript)


def playouts(transcript: str, count: int, seed: int | None = None) -> Wins | None:
    """None if a choice is still to come, since random choices say nothing about people."""
    *_, so_far = replaying(transcript.encode(), find_game)
    chance, moves = Random(seed), so_far.moves
    wins = dict.fromkeys(so_far.state()["scores"], 0.0)
    for _ in range(count):
        referee = play_out(Referee(so_far.setup, moves), chance, until=_has_a_choice)
        if referee.prompt:
            return None
        winners = referee.state()["winners"]
        for name in winners:
            wins[name] += 1 / len(winners)
    return wins


def _has_a_choice(prompt: Prompt) -> bool:
    return not all(isinstance(offer, Throwing) for offer in prompt.offers)
