"""The camera as the calibration and teaching pages use it. It works only while they keep asking."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from companion.cameras.camera import Camera
from companion.messages import Refusal, msg
from companion.table.camera.loop import CameraLoop
from companion.table.camera.profiles import controls_of
from companion.table.learning.learning import Learning
from companion.table.setup.calibration import Calibration
from companion.table.setup.teaching import Teaching
from companion.vision.reader.reading import Picture


class InUse(Refusal):
    """Another device is calibrating or teaching, and its work would be lost."""


class Reserved(NamedTuple):
    camera: Camera
    picture: Picture  # Not corrected.


class Taught(NamedTuple):
    kept: int
    looks_like: str | None = None


class SetupSession:
    def __init__(self, camera_loop: CameraLoop, learning: Learning) -> None:
        self._loop, self._learning = camera_loop, learning
        self._profiles, self._reservation = camera_loop.profiles, camera_loop.reservation
        self._lock = threading.Lock()
        self._camera: Camera | None = None
        self._calibration: Calibration | None = None
        self._teaching: Teaching | None = None
        self._user: str | None = None

    def claim(self, screen: str, take_over: bool = False) -> None:
        """Gives the session to one device at a time. A new device starts afresh."""
        with self._lock:
            if screen == self._user:
                return
            if self._reservation.is_held and self._user and not take_over:
                raise InUse(msg("Another device is calibrating or teaching just now."))
            self._user, self._calibration, self._teaching = screen, None, None

    def reserve(self) -> Reserved:
        self._reservation.renew()
        return self._latest()

    def live_picture(self) -> Picture:
        """The corrected picture. It never reserves the camera, or any site could do so by showing it."""
        camera, picture = self._latest()
        if calibration := self._calibration:
            return calibration.view(picture).straightened(picture)
        return self._profiles.corrected(camera, picture)

    @contextmanager
    def calibrating(self) -> Iterator[tuple[Calibration, Picture]]:
        with self._reserving() as (camera, picture):
            self._calibration = self._calibration or Calibration(controls_of(camera), self._learning.model)
            yield self._calibration, picture

    def save_calibration(self) -> None:
        with self._reserving() as (camera, _):
            if self._calibration is None:
                raise Refusal(msg("Record the empty tray first."))
            self._profiles.save(camera, self._calibration.profile())
        self.leave()

    def forget_calibration(self) -> None:
        if camera := self._loop.camera:
            self._profiles.save(camera, None)
        self.leave()

    @property
    def is_teaching(self) -> bool:
        return self._teaching is not None

    def start_teaching(self) -> None:
        """Starts teaching, with the present picture as that of the empty tray."""
        with self._reserving() as (camera, picture):
            self._teaching = Teaching(self._profiles.corrected(camera, picture), self._learning.model)

    def teach(self, mark: str, confirmed: bool) -> Taught:
        """Learns that all the dice show `mark`. If they look like another face, it must be confirmed."""
        with self._reserving() as (camera, picture):
            if self._teaching is None:
                raise Refusal(msg("Record the empty tray first."))
            picture = self._profiles.corrected(camera, picture)
            crops = self._teaching.crops_in(picture, mark)
            if not confirmed and (other := self._teaching.other_face_on(crops)):
                return Taught(kept=0, looks_like=other)
            self._learning.add(crops)
            self._teaching.last_kept = picture
            return Taught(kept=len(crops))

    def leave(self) -> None:
        """Ends the session, drops its pictures and gives the camera back to the game."""
        with self._lock:
            self._calibration = self._teaching = None
            self._reservation.end()

    @contextmanager
    def _reserving(self) -> Iterator[Reserved]:
        with self._lock:
            reserved = self.reserve()
            if reserved.camera is not self._camera:
                self._camera, self._calibration, self._teaching = reserved.camera, None, None
            yield reserved

    def _latest(self) -> Reserved:
        """The reserved camera and its picture. All set-up pictures pass here, so secret dice stay hidden."""
        camera, fault = self._loop.camera, self._loop.fault
        if self._loop.croupier.secret:
            self._reservation.end()
            raise Refusal(msg("Not looking: the dice are secret. Finish the round first."))
        if camera is None:
            raise Refusal(msg("No camera is in use. Choose one in the menu."))
        if (picture := self._reservation.picture(camera)) is None:
            raise Refusal(fault or msg("Waiting for the camera…"))
        return Reserved(camera, picture)
