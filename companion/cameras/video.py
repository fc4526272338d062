"""A video file as a camera."""

from collections.abc import Generator
from contextlib import closing
from pathlib import Path

import cv2

from companion.cameras.camera import CameraFault, Frame
from companion.cameras.capture import opened, pictures_of
from companion.cameras.pace import in_real_time
from companion.messages import msg

USUAL_FPS = 30.0


class VideoFile:
    """Plays from the beginning on each call, to the end, and skips no frame."""

    def __init__(self, path: Path | str) -> None:
        self.path = Path(path)

    def frames(self) -> Generator[Frame, None, None]:
        return in_real_time(self.unpaced_frames())

    def unpaced_frames(self) -> Generator[Frame, None, None]:
        if not self.path.is_file():
            raise CameraFault(msg("There is no video file at {path}.", path=str(self.path)))
        with opened(str(self.path.resolve())) as capture:
            fps, played = capture.get(cv2.CAP_PROP_FPS), 0
            if not 1 <= fps < 1000:  # Some containers state no rate, or their clock's.
                fps = USUAL_FPS
            for picture in pictures_of(capture):
                yield Frame(picture, played / fps)
                played += 1
        if not played:
            raise CameraFault(msg("{path} is not a video that can be read.", path=str(self.path)))

    def check(self) -> None:
        """Raise now the fault that playing would raise."""
        with closing(self.unpaced_frames()) as frames:
            next(frames)
