"""The thread that takes a camera's frames to the croupier, and picks the camera up again after a fault."""

import logging
import threading
from contextlib import closing
from functools import partial

from companion.cameras.camera import Camera
from companion.cameras.simulated import SimulatedTable
from companion.cameras.video import VideoFile
from companion.messages import Message, Refusal, msg
from companion.store.records import Source
from companion.table.croupier import Croupier
from companion.table.eyes import Eyes
from companion.table.live import LiveTable
from companion.vision.reading import Picture

RETRY_SECONDS = 1.0

log = logging.getLogger(__name__)


class Lookout:
    def __init__(self, table: LiveTable, camera: Camera | None, eyes: Eyes) -> None:
        self.eyes = eyes
        self._table = table
        self._stopping = False
        self._thread = threading.Thread(target=self._run, name="lookout", daemon=True)
        self.use(camera)

    def start(self) -> None:
        self._thread.start()

    def close(self) -> None:
        self._stopping = True
        self._table.announce()
        self._thread.join(timeout=3)

    def use(self, camera: Camera | None) -> None:
        with self._table.lock:
            self.camera = camera
            self.fault: Message | None = None
            self._picture: Picture | None = None
            source = Source.SIMULATION if self.simulating else Source.CAMERA
            self.croupier = Croupier(self._table, self.eyes, source)
            self._table.announce()

    @property
    def simulating(self) -> bool:
        return isinstance(self.camera, SimulatedTable)

    def picture(self) -> Picture | None:
        with self._table.lock:
            if self.croupier.secret or self._table.paused:
                return None
            seen = self.croupier.seen
            return seen.throw.picture if seen and seen.question else self._picture

    def dismiss(self) -> None:
        with self._table.lock:
            self.croupier.dismiss()
            self._table.announce()

    def throw_simulated(self, version: int) -> None:
        with self._table.changing(version) as match:
            if not isinstance(self.camera, SimulatedTable):
                raise Refusal(msg("The simulated table is not in use."))
            if not (match.prompt and (wanted := match.prompt.throwing)) or self._table.paused:
                raise Refusal(msg("No throw is wanted now."))
            self.camera.throw(wanted.count, leave=match.prompt.aside, odd=wanted.odd_last)

    def _run(self) -> None:
        while not self._stopping:
            camera, game = self.camera, self._game_for_a_video()
            retry: float | None = None
            try:
                if camera and game != 0:
                    self._watch(camera, game)
            except Exception as error:
                self._note_fault(error)
                retry = RETRY_SECONDS
            with self._table.lock:
                self._table.lock.wait_for(partial(self._must_reopen, camera, game), retry)

    def _game_for_a_video(self) -> int | None:
        """A video plays once for each game, from its start. 0 while there is none; None for other cameras."""
        if not isinstance(self.camera, VideoFile):
            return None
        match = self._table.match
        return match.number if match else 0

    def _must_reopen(self, camera: Camera | None, game: int | None) -> bool:
        return self._stopping or camera is not self.camera or game != self._game_for_a_video()

    def _note_fault(self, error: Exception) -> None:
        fault = (
            error.message
            if isinstance(error, Refusal)
            else msg("The camera stopped: {cause}", cause=repr(error))
        )
        if fault != self.fault:
            if not isinstance(error, Refusal):
                log.error("The camera stopped", exc_info=error)
            self.fault, self._picture = fault, None
            self._table.announce()

    def _watch(self, camera: Camera, game: int | None) -> None:
        self.croupier.look_away()
        with closing(camera.frames()) as frames:
            for frame in frames:
                if self._must_reopen(camera, game):
                    return
                croupier, picture = self.croupier, self.eyes.look(camera, frame)
                self._picture = None if croupier.secret else picture
                if picture is None:
                    croupier.look_away()
                else:
                    croupier.see(picture, frame.seconds)
                if self.fault:
                    self.fault = None
                    self._table.announce()
