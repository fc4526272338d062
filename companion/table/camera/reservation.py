"""Reserves the camera for a set-up page, for as long as that page keeps asking."""

import time
from math import inf

from companion.cameras.camera import Camera
from companion.vision.reader.reading import Picture

LEASE = 4.0  # Seconds. A tablet that falls asleep must not keep the camera from the game.
FRESH = 2.0


class Reservation:
    def __init__(self) -> None:
        self._until = -inf
        self._latest: tuple[Camera, Picture, float] | None = None

    def takes(self, camera: Camera, picture: Picture) -> bool:
        now = time.monotonic()
        self._latest = (camera, picture, now) if now < self._until else None
        return self._latest is not None

    @property
    def is_held(self) -> bool:
        return time.monotonic() < self._until

    def renew(self) -> None:
        self._until = time.monotonic() + LEASE

    def picture(self, camera: Camera) -> Picture | None:
        """The camera's latest uncorrected picture, or None if there is no fresh one."""
        latest = self._latest
        return latest[1] if latest and latest[0] is camera and time.monotonic() - latest[2] < FRESH else None

    def end(self) -> None:
        self._until, self._latest = -inf, None
