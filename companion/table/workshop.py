"""Where a page borrows the camera, to calibrate it or to teach with it. It works only while it is asked."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from companion.cameras.camera import Camera
from companion.messages import Refusal, msg
from companion.table.calibration import Calibration
from companion.table.eyes import controls_of
from companion.table.live import LiveTable
from companion.table.lookout import Lookout
from companion.table.teaching import Teaching
from companion.vision.reading import Picture


class Borrowed(NamedTuple):
    camera: Camera
    picture: Picture  # Not corrected.


class Taught(NamedTuple):
    kept: int
    looks_like: str | None = None


class Workshop:
    def __init__(self, table: LiveTable, lookout: Lookout) -> None:
        self.eyes = lookout.eyes
        self._table, self._lookout = table, lookout
        self._lock = threading.Lock()
        self._camera: Camera | None = None
        self._calibration: Calibration | None = None
        self._teaching: Teaching | None = None

    def borrow(self) -> Borrowed:
        self.eyes.loan.renew()
        return self._latest()

    def live_picture(self) -> Picture:
        """Only of a camera that is borrowed already, or any site could take it by showing this."""
        camera, picture = self._latest()
        if calibration := self._calibration:
            return calibration.viewpoint(picture).straightened(picture)
        return self.eyes.corrected(camera, picture)

    @contextmanager
    def calibrating(self) -> Iterator[tuple[Calibration, Picture]]:
        with self._at_work() as (camera, picture):
            self._calibration = self._calibration or Calibration(
                controls_of(camera), self.eyes.learning.model
            )
            yield self._calibration, picture

    def save_calibration(self) -> None:
        with self._at_work() as (camera, _):
            if self._calibration is None:
                raise Refusal(msg("Record the empty tray first."))
            self.eyes.calibrate(camera, self._calibration.profile())
        self.leave()

    def forget_calibration(self) -> None:
        if camera := self._lookout.camera:
            self.eyes.calibrate(camera, None)
        self.leave()

    @property
    def is_teaching(self) -> bool:
        return self._teaching is not None

    def start_teaching(self) -> None:
        """The tray is empty."""
        with self._at_work() as (camera, picture):
            self._teaching = Teaching(self.eyes.corrected(camera, picture), self.eyes.learning.model)

    def teach(self, mark: str, confirmed: bool) -> Taught:
        """All the dice show this. Dice that look like another face are kept only once it is confirmed."""
        with self._at_work() as (camera, picture):
            if self._teaching is None:
                raise Refusal(msg("Record the empty tray first."))
            picture = self.eyes.corrected(camera, picture)
            crops = self._teaching.crops_in(picture, mark)
            if not confirmed and (other := self._teaching.other_face_on(crops)):
                return Taught(kept=0, looks_like=other)
            self.eyes.album.add(crops)
            self._teaching.last_kept = picture
            return Taught(kept=len(crops))

    def leave(self) -> None:
        """The game has the camera again, and no picture is held."""
        with self._lock:
            self._calibration = self._teaching = None
            self.eyes.loan.end()

    @contextmanager
    def _at_work(self) -> Iterator[Borrowed]:
        with self._lock:
            borrowed = self.borrow()
            if borrowed.camera is not self._camera:
                self._camera, self._calibration, self._teaching = borrowed.camera, None, None
            yield borrowed

    def _latest(self) -> Borrowed:
        """Every picture that these pages get comes this way."""
        with self._table.lock:
            camera, fault, is_secret = (
                self._lookout.camera,
                self._lookout.fault,
                self._lookout.croupier.secret,
            )
        if is_secret:
            self.eyes.loan.end()
            raise Refusal(msg("Not looking: the dice are secret. Finish the round first."))
        if camera is None:
            raise Refusal(msg("No camera is in use. Choose one beside the game."))
        if (picture := self.eyes.loan.picture(camera)) is None:
            raise Refusal(fault or msg("Waiting for the camera…"))
        return Borrowed(camera, picture)
