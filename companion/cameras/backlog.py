"""Drops the old pictures that a stream may deliver after a stall. Only their fast pace gives them away."""

import time
from collections import deque
from collections.abc import Generator, Iterable
from statistics import fmean

from companion.vision.reader.reading import Picture

STALL = 1.0  # Seconds. After a shorter wait, pictures that are a little late are better than none.
TRIAL = 0.25  # Seconds for which the pace must be right.
TOO_FAST = 1.5  # Times the usual pace. Faster pictures are a backlog.


def without_backlog(pictures: Iterable[Picture]) -> Generator[Picture, None, None]:
    """After a stall, drops pictures until they come at the usual pace again."""
    usual_waits: deque[float] = deque(maxlen=90)
    stall: Stall | None = None
    before = None
    for picture in pictures:
        now = time.monotonic()
        wait, before = None if before is None else now - before, now
        if wait and usual_waits and wait > max(STALL, 5 * fmean(usual_waits)):
            stall = Stall(now - wait, now, fmean(usual_waits))
        elif stall:
            stall = None if stall.is_over_at(now) else stall
        elif wait:
            usual_waits.append(wait)
        if not stall:
            yield picture


class Stall:
    def __init__(self, began: float, ended: float, usual_wait: float) -> None:
        self._filmed_at, self._usual_wait = began, usual_wait
        self._tried_from, self._tried = ended, 0

    def is_over_at(self, now: float) -> bool:
        """Whether pictures come at the usual pace again. Call it once for each picture that comes."""
        self._filmed_at += self._usual_wait
        self._tried += 1
        if (trial := now - self._tried_from) < TRIAL:
            return False
        is_too_fast = self._tried * self._usual_wait > TOO_FAST * trial
        self._tried_from, self._tried = now, 0
        # A camera that has simply become faster soon gives more than it can have had in store.
        return not is_too_fast or self._filmed_at > now
