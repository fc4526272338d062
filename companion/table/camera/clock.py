"""The croupier's clock. It follows the frames' timestamps, or real time while no frames come."""

from collections.abc import Callable
from math import inf

from companion.vision.watcher.tracking.observer import GAP_SECONDS

BACKLOG_SECONDS = 2  # For this long after an outage, frames may be old ones that were held up.


class FrameClock:
    def __init__(self, real_seconds: Callable[[], float], start: float) -> None:
        self._real_seconds = real_seconds
        self._counted, self._frame_at, self._real_at = start, -inf, real_seconds()
        self._resumed_at = -inf

    @property
    def silence(self) -> float:
        """The real seconds since the last frame."""
        return self._real_seconds() - self._real_at

    @property
    def now(self) -> float:
        return self._counted + (silence if (silence := self.silence) > GAP_SECONDS else 0)

    @property
    def may_lag(self) -> bool:
        return self.now - self._resumed_at < BACKLOG_SECONDS

    def note_frame(self, seconds: float) -> None:
        step = seconds - self._frame_at
        is_steady = 0 <= step <= GAP_SECONDS and self.now == self._counted
        self._counted = self._counted + step if is_steady else self.now
        self._frame_at, self._real_at = seconds, self._real_seconds()
        if not is_steady:
            self._resumed_at = self._counted
