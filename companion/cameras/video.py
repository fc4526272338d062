"""A video file, or a zip of frames, as a camera."""

from collections.abc import Generator
from contextlib import closing
from pathlib import Path

from companion.cameras.camera import CameraFault, Frame, Lost
from companion.cameras.pace import in_real_time
from companion.cameras.video_frames import frames_in_video
from companion.cameras.zipped_frames import frames_in_zip
from companion.messages import Message, Refusal, msg

MOST_NAMED = 5


class Damaged(CameraFault):
    """Raised at the end of a film, when all that could be read has been played."""


class VideoFile:
    """Plays from the beginning on each call, to the end, and skips no frame that can be read."""

    def __init__(self, path: Path | str) -> None:
        self.path = Path(path)

    def frames(self) -> Generator[Frame, None, None]:
        return in_real_time(self.unpaced_frames())

    def unpaced_frames(self) -> Generator[Frame, None, None]:
        with closing(self.numbered_frames()) as frames:
            yield from (frame for _, frame in frames)

    def numbered_frames(self) -> Generator[tuple[int, Frame], None, None]:
        """With their indexes in the film, in which those that are lost count too."""
        number, lost = 0, list[range]()
        for item in self._contents():
            if isinstance(item, Lost):
                first = lost.pop().start if lost and lost[-1].stop == number else number
                number += item.count
                lost.append(range(first, number))
            else:
                yield number, item
                number += 1
        if number == sum(map(len, lost)):
            raise CameraFault(msg("{path} is not a video that can be read.", path=str(self.path)))
        if lost:
            raise Damaged(self._damage(lost))

    def check(self) -> None:
        """Raise now the fault that would keep it from playing."""
        with closing(self.unpaced_frames()) as frames:
            next(frames)

    def _contents(self) -> Generator[Frame | Lost, None, None]:
        if not self.path.is_file():
            raise CameraFault(msg("There is no video file at {path}.", path=str(self.path)))
        try:
            yield from (frames_in_zip if self.path.suffix.lower() == ".zip" else frames_in_video)(self.path)
        except Refusal as refusal:
            raise CameraFault(msg("{file}: {cause}", file=str(self.path), cause=refusal.message)) from refusal

    def _damage(self, lost: list[range]) -> Message:
        named: list[str | Message] = [f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in lost]
        if len(named) > MOST_NAMED:
            named[MOST_NAMED:] = [msg("more after that")]
        return msg(
            "{path} is damaged or cut short. Frames that could not be read: {frames}.",
            path=str(self.path),
            frames=named,
        )
