"""A camera somewhere else, which sends its frames one by one."""

import time
from collections.abc import Generator

from companion.cameras import live
from companion.cameras.camera import CameraFault, Frame
from companion.messages import msg


class PushedCamera:
    """Each frame is looked at on the thread that brings it, so all that is left to tell here is silence."""

    def __init__(self) -> None:
        self._heard_at = time.monotonic()

    def note_a_frame(self) -> None:
        self._heard_at = time.monotonic()

    def frames(self) -> Generator[Frame, None, None]:
        if time.monotonic() - self._heard_at > live.PATIENCE:
            raise CameraFault(msg("No pictures are coming from the camera."))
        yield from ()
