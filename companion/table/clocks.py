"""The time that a game has been played, and the limits that rest on it."""

import time
from collections.abc import Callable

from companion.referee.moves import Roll
from companion.referee.offers import Solving
from companion.referee.referee import Referee

THINKING_SECONDS = 180


class Clock:
    """Counts on the monotonic clock, and only while it runs."""

    def __init__(self, seconds: float = 0, now: Callable[[], float] = time.monotonic) -> None:
        self._now = now
        self._counted = self._thrown_at = seconds
        self._running_since: float | None = None

    @property
    def seconds(self) -> float:
        return self._counted + (0 if self._running_since is None else self._now() - self._running_since)

    @property
    def running(self) -> bool:
        return self._running_since is not None

    def run(self, running: bool) -> None:
        self._counted, self._running_since = self.seconds, self._now() if running else None

    def note_change(self, referee: Referee, taken_back: bool) -> None:
        """A throw starts the time to think, and so does taking a move back."""
        if taken_back or (referee.calls and isinstance(referee.calls[-1].move, Roll)):
            self._thrown_at = self.seconds

    def seconds_left(self, referee: Referee) -> float | None:
        """At zero the table says `stop`, as soon as the rules allow it. None where no limit applies."""
        if referee.prompt is None:
            return None
        if any(isinstance(offer, Solving) for offer in referee.prompt.offers):
            return max(0, self._thrown_at + THINKING_SECONDS - self.seconds)
        if minutes := referee.setup.options.get("minutes"):
            return max(0, 60 * int(minutes) - self.seconds)
        return None
