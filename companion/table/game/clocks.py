"""The time that a game has been played, and the limits that rest on it."""

from collections.abc import Callable

from msgspec.structs import replace

from companion.referee.prompts import TimeLimit
from companion.store.records import GameRecord


class Clock:
    """A stopwatch for the time played, on the monotonic clock."""

    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self.reset()

    @property
    def seconds(self) -> float:
        return self._counted + (0 if self._running_since is None else self._now() - self._running_since)

    def reset(self, seconds: float = 0, thrown_at: float | None = None) -> None:
        self._counted, self.thrown_at = seconds, seconds if thrown_at is None else thrown_at
        self._running_since: float | None = None

    def run(self, running: bool) -> None:
        self._counted, self._running_since = self.seconds, self._now() if running else None

    def stamped(self, record: GameRecord, resets_timer: bool = False) -> GameRecord:
        seconds = self.seconds
        return replace(record, seconds_played=seconds, thrown_at=seconds if resets_timer else self.thrown_at)

    def seconds_left(self, limit: TimeLimit) -> float:
        return max(0, (self.thrown_at if limit.per_throw else 0) + limit.seconds - self.seconds)
