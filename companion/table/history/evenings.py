"""Which games belong to this evening. Breaks in play decide it, and never the date.

A Pi's clock stands still while it is off, so a week and a power cut look alike. After either, the evening
goes on only if the game that was interrupted does.
"""

import threading
import time
from collections.abc import Sequence
from contextlib import suppress

from msgspec import Struct

from companion.store.faults import StoreFault
from companion.table.game.live import LiveTable
from companion.table.game.snapshot import Change, Snapshot

LONGEST_BREAK = 6 * 3600
CLOCK_DRIFT = 60  # Seconds by which two clocks may come to differ.
MOST_GAMES = 100
SETTING = "evening"


class Evening(Struct, frozen=True):
    games: Sequence[int] = ()  # In the order in which they were played.
    earlier: Sequence[int] = ()  # Those of the evening before.
    time: float = 0  # When this was saved, by the calendar and by the monotonic clock.
    uptime: float = 0


class Evenings:
    def __init__(self, table: LiveTable) -> None:
        self._store, self._lock = table.store, threading.Lock()
        self._played_at = _on_this_clock(self.latest)  # None if it cannot be known.
        self._noted: int | None = None  # The game on the table, once it is known to be among the evening's.
        table.subscribe(self._on_change)

    @property
    def latest(self) -> Evening:
        return self._store.setting(SETTING, Evening) or Evening()

    @property
    def is_on(self) -> bool:
        return self._played_at is not None and time.monotonic() - self._played_at < LONGEST_BREAK

    def reload(self, trusts_the_date: bool) -> None:
        """Loads the evening of a restored copy. That of another machine can only be placed by its date."""
        with self._lock:
            self._played_at, self._noted = _on_this_clock(self.latest, trusts_the_date), None

    def begin_anew(self) -> None:
        with self._lock:
            self._begin_with([])
            self._noted = None

    def add_the_one_before(self) -> None:
        with self._lock:
            latest = self.latest
            self._save([*latest.earlier, *latest.games], earlier=[])

    def _on_change(self, change: Change, now: Snapshot) -> None:
        """Adds a game to the evening at its first move. A reopened game stays in its own evening."""
        with self._lock, suppress(StoreFault):  # The move is saved, and the next one tries again.
            if change is Change.START:
                self._noted = None
            elif change is Change.MOVE and now.match and not now.match.record.was_reopened:
                if not (self.is_on and self._noted):
                    self._note(now.match.number)
                self._noted, self._played_at = now.match.number, time.monotonic()

    def _note(self, number: int) -> None:
        latest = self.latest
        if self.is_on or (self._played_at is None and number in latest.games[-1:]):
            self._save([*latest.games, number], latest.earlier)
        else:
            self._begin_with([number])

    def _begin_with(self, games: Sequence[int]) -> None:
        latest = self.latest
        self._save(games, latest.games or latest.earlier)

    def _save(self, games: Sequence[int], earlier: Sequence[int]) -> None:
        each_once = list(dict.fromkeys(reversed(games)))[:MOST_GAMES][::-1]
        self._store.set(SETTING, Evening(each_once, earlier, time.time(), time.monotonic()))
        self._played_at = time.monotonic()


def _on_this_clock(evening: Evening, trusts_the_date: bool = False) -> float | None:
    """When the evening was saved, on the monotonic clock, or None if that cannot be known."""
    # The calendar is believed if it shows a long break, or if the machine has stayed on.
    passed, now = time.time() - evening.time, time.monotonic()
    has_stayed_on = abs(now - evening.uptime - passed) < CLOCK_DRIFT
    is_known = has_stayed_on or passed > LONGEST_BREAK or (trusts_the_date and passed >= 0)
    return now - passed if is_known else None
