"""A device read on a thread of its own, so that it can neither queue up old frames nor hang its consumer."""

import logging
import time
from abc import ABC, abstractmethod
from collections.abc import Generator
from contextlib import closing, suppress
from queue import Empty, SimpleQueue
from threading import Thread

from companion.cameras.camera import CameraFault, Frame
from companion.cameras.controls import Controls
from companion.messages import msg
from companion.vision.reader.reading import Picture

log = logging.getLogger(__name__)

PATIENCE = 2.0  # Seconds without a frame before that is a fault.
LEASE = 15.0  # Seconds that a device stays open while nobody asks for a frame.


class LiveCamera(ABC):
    """A camera read on its own thread. A slow one goes on opening after a fault, for the next `frames()`."""

    def __init__(self, controls: Controls | None = None) -> None:
        self.controls = controls or Controls()
        self._thread = Thread()
        self._newest: SimpleQueue[Frame | CameraFault] = SimpleQueue()
        self._wanted_until = 0.0

    @abstractmethod
    def pictures(self) -> Generator[Picture, None, None]:
        """Open the device and yield its pictures until closed, or raise `CameraFault`. This may block."""

    def frames(self) -> Generator[Frame, None, None]:
        self._open()
        try:
            while True:
                yield self._next_frame()
        except GeneratorExit:
            self._wanted_until = 0.0
            self._thread.join(PATIENCE)

    def _open(self) -> None:
        self._wanted_until = time.monotonic() + LEASE
        if not self._thread.is_alive():
            self._newest = SimpleQueue()
            self._thread = Thread(target=self._capture, name="camera", daemon=True)
            self._thread.start()

    def _next_frame(self) -> Frame:
        self._wanted_until = time.monotonic() + LEASE
        try:
            newest = self._newest.get(timeout=PATIENCE)
        except Empty:
            raise CameraFault(
                msg("The camera is not sending pictures: it is still starting, or frozen.")
            ) from None
        if isinstance(newest, CameraFault):
            self._thread.join(PATIENCE)
            raise newest
        return newest

    def _capture(self) -> None:
        try:
            with closing(self.pictures()) as pictures:
                for picture in pictures:
                    if time.monotonic() > self._wanted_until:
                        return
                    self._offer(Frame(picture, time.monotonic()))
        except CameraFault as fault:
            self._offer(fault)
        except Exception as error:  # Drivers raise what they like, and the game must go on without them.
            log.exception("The camera failed")
            self._offer(CameraFault(msg("The camera failed: {reason}", reason=str(error) or repr(error))))

    def _offer(self, newest: Frame | CameraFault) -> None:
        with suppress(Empty):
            self._newest.get_nowait()
        self._newest.put(newest)
