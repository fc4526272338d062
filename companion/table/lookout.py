"""Where dice meet rules: a thread that takes frames to the watcher, and throws to the table."""

import logging
import threading
from contextlib import closing
from dataclasses import dataclass
from functools import partial

from companion.cameras.camera import Camera, Frame
from companion.cameras.simulated import SimulatedTable
from companion.cameras.video import VideoFile
from companion.messages import Message, Refusal, msg, nmsg
from companion.referee.game import Kind
from companion.referee.moves import Roll
from companion.referee.offers import Throwing
from companion.store.records import Source
from companion.table.eyes import Eyes
from companion.table.live import Change, LiveTable
from companion.vision.reading import Picture, Reading
from companion.vision.watcher import State, Throw, Watcher

RETRY_SECONDS = 1.0

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Seen:
    """The last throw, and what must be asked if it could not simply be played."""

    throw: Throw
    version: int
    question: Message | None = None


class Lookout:
    def __init__(self, table: LiveTable, camera: Camera | None, eyes: Eyes) -> None:
        self.camera = camera
        self.eyes = eyes
        self.state = State.READY
        self.fault: Message | None = None
        self._table = table
        self._picture: Picture | None = None
        self._seen: Seen | None = None
        self._stopping = False
        self._thread = threading.Thread(target=self._run, name="lookout", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def close(self) -> None:
        self._stopping = True
        self._table.announce()
        self._thread.join(timeout=3)

    def use(self, camera: Camera | None) -> None:
        with self._table.lock:
            self.camera, self.fault, self._picture, self._seen = camera, None, None, None
            self._table.announce()

    @property
    def simulating(self) -> bool:
        return isinstance(self.camera, SimulatedTable)

    @property
    def seen(self) -> Seen | None:
        """Until anything else happens at the table."""
        seen = self._seen
        return seen if seen and seen.version == self._table.version else None

    @property
    def secret(self) -> bool:
        """Dice under a cup are nobody's business until they are challenged."""
        match = self._table.match
        bluffing = match and match.prompt and match.referee.setup.game.kind is Kind.BLUFF
        return bool(bluffing) and self._wanted() is None

    def picture(self) -> Picture | None:
        if self.secret or self._table.paused:
            return None
        seen = self.seen
        return seen.throw.picture if seen and seen.question else self._picture

    def dismiss(self) -> None:
        self._seen = None
        self.eyes.asked(None)
        self._table.announce()

    def throw_simulated(self, version: int) -> None:
        with self._table.changing(version):
            if not isinstance(self.camera, SimulatedTable):
                raise Refusal(msg("The simulated table is not in use."))
            if (wanted := self._wanted()) is None or self._table.paused:
                raise Refusal(msg("No throw is wanted now."))
            self.camera.throw(wanted.count)

    def _wanted(self) -> Throwing | None:
        match = self._table.match
        return match.prompt.throwing if match and match.prompt else None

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
        self._version, sight = self._table.version, None
        with closing(camera.frames()) as frames:
            for frame in frames:
                if self._must_reopen(camera, game):
                    return
                if (picture := self.eyes.look(camera, frame)) is None:
                    self._picture = self.fault = sight = None
                    continue
                if sight is not self.eyes.sight:
                    sight = self.eyes.sight
                    watcher = Watcher(sight.reader, sight.die_size)
                self._see(Frame(picture, frame.seconds), watcher)

    def _see(self, frame: Frame, watcher: Watcher) -> None:
        with self._table.lock:
            version, wanted, paused = self._table.version, self._wanted(), self._table.paused
            match = self._table.match
            typed_a_throw = match and match.moves and isinstance(match.referee.calls[-1].move, Roll)
            if paused or (
                version != self._version and (typed_a_throw or self._table.change is not Change.MOVE)
            ):
                watcher.forget()
        self._version, self._picture = version, frame.picture
        throw = watcher.see(frame.picture, frame.seconds, wanted.count if wanted else None)
        if throw and wanted and not paused:
            self._offer(throw, wanted, version)
        if self.fault or watcher.state != self.state:
            self.state, self.fault = watcher.state, None
            if self.state is State.ROLLING:
                self._seen = None
                self.eyes.asked(None)
            self._table.announce()

    def _offer(self, throw: Throw, wanted: Throwing, version: int) -> None:
        with self._table.lock:
            if version != self._table.version:  # Somebody typed it first.
                return
            if not (question := _doubt(throw.reading, wanted)):
                try:
                    source = Source.SIMULATION if self.simulating else Source.CAMERA
                    self._table.play(Roll(tuple(throw.reading.faces)), version, source)
                except Refusal as refusal:
                    question = refusal.message
            (self.eyes.asked if question else self.eyes.played)(throw)
            self._version = self._table.version
            self._seen = Seen(throw, self._version, question)
            self._table.announce()


def _doubt(reading: Reading, wanted: Throwing) -> Message | None:
    if (extra := len(reading.dice) - wanted.count) > 0:
        return msg("That is too many dice. Throw again.")
    if extra < 0:
        return nmsg(
            "{n} die is missing. Tap its face, or throw again.",
            "{n} dice are missing. Tap their faces, or throw again.",
            -extra,
        )
    if wanted.odd_last or not reading.sure:
        return msg("Is this right?")
    return None
