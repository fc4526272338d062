"""The time that a game has been played, and the limits that rest on it."""

from collections.abc import Callable

from companion.referee.moves import Roll
from companion.referee.prompts import TimeLimit
from companion.referee.referee import Referee


class Clock:
    """Counts on the monotonic clock, and only while it runs."""

    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self.reset()

    @property
    def seconds(self) -> float:
        return self._counted + (0 if self._running_since is None else self._now() - self._running_since)

    def reset(self, seconds: float = 0) -> None:
        self._counted = self._thrown_at = seconds
        self._running_since: float | None = None

    def run(self, running: bool) -> None:
        self._counted, self._running_since = self.seconds, self._now() if running else None

    def note_change(self, referee: Referee, taken_back: bool) -> None:
        """A throw starts the time to think, and so does taking a move back."""
        if taken_back or (referee.calls and isinstance(referee.calls[-1].move, Roll)):
            self._thrown_at = self.seconds

    def seconds_left(self, limit: TimeLimit) -> float:
        return max(0, (self._thrown_at if limit.per_throw else 0) + limit.seconds - self.seconds)
