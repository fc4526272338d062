"""A video file, or a zip of frames, as a camera."""

from collections.abc import Generator
from contextlib import closing
from pathlib import Path

from companion.cameras.camera import CameraFault, Frame
from companion.cameras.pace import in_real_time
from companion.cameras.video_frames import frames_in_video
from companion.cameras.zipped_frames import frames_in_zip
from companion.messages import Refusal, msg


class Damaged(CameraFault):
    """Part of a film could not be read. It is raised at the end, when the rest has been played."""


class VideoFile:
    """A film as a camera. Each call plays it from start to end, and skips no frame that can be read."""

    def __init__(self, path: Path | str) -> None:
        self.path = Path(path)

    def frames(self) -> Generator[Frame, None, None]:
        return in_real_time(self.unpaced_frames())

    def unpaced_frames(self) -> Generator[Frame, None, None]:
        with closing(self.numbered_frames()) as frames:
            yield from (frame for _, frame in frames)

    def numbered_frames(self) -> Generator[tuple[int, Frame], None, None]:
        """Yields the frames with their indexes in the film, and at last raises `Damaged` if any are lost."""
        path = str(self.path)
        if not self.path.is_file():
            raise CameraFault(msg("There is no video file at {path}.", path=path))
        frames_in = frames_in_zip if self.path.suffix.lower() == ".zip" else frames_in_video
        try:
            with closing(frames_in(self.path)) as frames:
                if first := next(frames, None):
                    yield first
                    is_damaged = yield from frames
        except Refusal as refusal:
            raise CameraFault(msg("{file}: {cause}", file=path, cause=refusal.message)) from refusal
        if not first:
            raise CameraFault(msg("{path} is not a video that can be read.", path=path))
        if is_damaged:
            raise Damaged(msg("{path} is damaged or cut short, so throws may be missing.", path=path))

    def check(self) -> None:
        """Raises now any fault that would keep the film from playing."""
        with closing(self.unpaced_frames()) as frames:
            next(frames)
