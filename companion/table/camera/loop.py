"""The thread that takes a camera's frames to the croupier, and picks the camera up again after a fault."""

import logging
import threading
from contextlib import closing
from typing import NamedTuple

from companion.cameras.camera import Camera, Frame
from companion.cameras.jpeg import decoded
from companion.cameras.pushed import AnotherCamera, News, PushedCamera
from companion.cameras.simulated import SimulatedTable
from companion.cameras.video import Damaged, VideoFile
from companion.messages import Message, Refusal, msg
from companion.referee.moves import Move
from companion.store.records import Source
from companion.table.camera.croupier import Croupier, WatcherSetup
from companion.table.camera.profiles import Profiles
from companion.table.camera.reservation import Reservation
from companion.table.footage.recorder import Recorder
from companion.table.game.live import LiveTable
from companion.table.game.snapshot import Change, Snapshot
from companion.table.learning.corrections import CorrectionCrops
from companion.table.learning.learning import Learning
from companion.table.updates import Updates
from companion.vision.reader.reading import Picture

RETRY_SECONDS = 1.0
LISTEN_SECONDS = 0.25  # Between checks that pushed frames are still coming.

log = logging.getLogger(__name__)


class Seen(NamedTuple):
    """The moves that one frame played, and how it left the table."""

    moves: list[Move]
    version: int
    question: Message | None
    remark: Message | None


class CameraLoop:
    def __init__(
        self,
        table: LiveTable,
        updates: Updates,
        profiles: Profiles,
        learning: Learning,
        corrections: CorrectionCrops,
    ) -> None:
        self.profiles, self.reservation, self.is_reserved = profiles, Reservation(), False
        self.setup, self.recorder = WatcherSetup(learning.reader), Recorder(table, updates)
        self._table, self._updates, self._learning = table, updates, learning
        self.croupier = Croupier(table, updates, corrections.expect)
        self._stopping, self._must_reopen = False, threading.Event()
        self._looking = threading.Lock()  # One frame at a time, whichever thread brings it.
        self._thread = threading.Thread(target=self._run, name="camera loop", daemon=True)
        self.use(None)
        table.subscribe(self._on_change)

    def start(self, camera: Camera | None) -> None:
        self.use(camera)
        self._thread.start()

    def close(self) -> None:
        self._stopping = True
        self._must_reopen.set()
        self._thread.join(timeout=3)

    def use(self, camera: Camera | None) -> None:
        source = Source.SIMULATION if isinstance(camera, SimulatedTable) else Source.CAMERA
        with self._looking:
            self.croupier.look_away()
            self.camera, self.croupier.source = camera, source if camera else None
        self.recorder.start_afresh()
        self.fault: Message | None = None
        self._picture: Picture | None = None
        self._whole: Picture | None = None
        self._must_reopen.set()
        self._updates.announce()

    @property
    def simulating(self) -> bool:
        return isinstance(self.camera, SimulatedTable)

    def picture(self) -> Picture | None:
        if self.croupier.secret or self._table.now.paused:
            return None
        last = self.croupier.last_throw
        return last.picture if last and last.question else self._picture

    def whole_picture(self) -> Picture | None:
        """The latest uncorrected picture, or None while the dice are secret or the game is paused."""
        return None if self.croupier.secret or self._table.now.paused else self._whole

    def throw_simulated(self, version: int) -> None:
        prompt = (now := self._table.now).match_at(version).prompt
        if not isinstance(camera := self.camera, SimulatedTable):
            raise Refusal(msg("The simulated table is not in use."))
        if not (prompt and (wanted := prompt.throwing)) or now.paused:
            raise Refusal(msg("No throw is wanted now."))
        camera.throw(wanted.count, leave=prompt.aside, odd=wanted.odd_last)

    def push(self, jpeg: bytes, seconds: float, sender: str = "") -> Seen:
        """Handles a pushed frame. It is decoded under the lock, so waiting frames take little memory."""
        with self._looking:
            camera = self._pushed_by(sender)
            frame = Frame(camera.received(decoded(jpeg)), seconds)
            moves, last = self._look_at(camera, frame), self.croupier.last_throw
            question = last.question.text if last and last.question else None
            return Seen(moves, self._table.version, question, self.croupier.remark)

    def hear_from(self, sender: str, news: News) -> None:
        with self._looking:
            self._pushed_by(sender).hear(news)
            if news is News.TURNED:
                self.croupier.look_away()
        self._must_reopen.set()
        self._updates.announce()

    def hand_to(self, sender: str) -> None:
        with self._looking:
            self._pushed_by(sender, force=True)

    def corrected(self, camera: Camera, frame: Frame) -> Picture | None:
        """The frame corrected by its profile, or None while calibration or teaching has the camera."""
        if self.reservation.takes(camera, frame.picture) != self.is_reserved:
            self.is_reserved = not self.is_reserved
            self.profiles.release_controls()
            self._updates.announce()
        if self.is_reserved:
            return None
        reader, view = self._learning.reader, self.profiles.apply(camera, frame)
        self.setup = WatcherSetup(reader, view.die_size, view.stop) if view else WatcherSetup(reader)
        return self.profiles.corrected(camera, frame.picture)

    def _pushed_by(self, sender: str, force: bool = False) -> PushedCamera:
        if not isinstance(camera := self.camera, PushedCamera):
            raise AnotherCamera(msg("Frames are not taken now: another camera is in use, or none."))
        remark = camera.remark
        try:
            if camera.admit(sender, force):
                self.croupier.look_away()
        finally:
            if camera.remark != remark:
                self._updates.announce()
        return camera

    def _on_change(self, change: Change, now: Snapshot) -> None:
        """Restarts a video when a game starts."""
        if change is Change.START and isinstance(self.camera, VideoFile):
            self._must_reopen.set()

    def _run(self) -> None:
        while not self._stopping:
            self._must_reopen.clear()
            camera = self.camera
            retry = LISTEN_SECONDS if isinstance(camera, PushedCamera) else None
            try:
                if camera and (self._table.match or not isinstance(camera, VideoFile)):
                    self._watch(camera)
            except Exception as error:
                if camera is self.camera:
                    self._note_fault(error)
                retry = None if isinstance(error, Damaged) else RETRY_SECONDS  # Don't replay a bad video.
            self._must_reopen.wait(0 if self._stopping else retry)

    def _note_fault(self, error: Exception) -> None:
        unknown = msg("The camera stopped: {cause}", cause=repr(error))
        fault = error.message if isinstance(error, Refusal) else unknown
        if fault != self.fault:
            if fault is unknown:
                log.error("The camera stopped", exc_info=error)
            self.fault, self._picture, self._whole = fault, None, None
            self._updates.announce()

    def _watch(self, camera: Camera) -> None:
        """Reads the camera's frames. Watching goes on after a fault, but starts afresh for a video."""
        if isinstance(camera, VideoFile):
            self.croupier.look_away()
        with closing(camera.frames()) as frames:
            for frame in frames:
                with self._looking:
                    if self._stopping or self._must_reopen.is_set():
                        return
                    self._look_at(camera, frame)

    def _look_at(self, camera: Camera, frame: Frame) -> list[Move]:
        croupier, picture, moves = self.croupier, self.corrected(camera, frame), []
        self._picture, self._whole = (None, None) if croupier.secret else (picture, frame.picture)
        if picture is None:
            croupier.look_away()
        else:
            may_keep = self.recorder.may_look  # A tap may end a secret or a pause while this frame is read.
            moves = croupier.see(picture, frame.seconds, self.setup)
            if may_keep:
                self.recorder.keep(picture, frame.seconds, croupier.state)
        if self.fault and camera is self.camera:
            self.fault = None
            self._updates.announce()
        return moves
