"""Wakes the screens when anything that they show has changed."""

import threading


class Updates:
    def __init__(self) -> None:
        self._count = 0
        self._changed = threading.Condition()

    @property
    def count(self) -> int:
        return self._count

    def announce(self, *_: object) -> None:
        with self._changed:
            self._count += 1
            self._changed.notify_all()

    def wait(self, last: int | None, timeout: float | None = None) -> int:
        """Waits until the count of updates differs from `last`, or for the timeout. Returns the count."""
        with self._changed:
            self._changed.wait_for(lambda: self._count != last, timeout)
            return self._count
