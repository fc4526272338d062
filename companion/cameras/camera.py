"""What every source of pictures offers."""

from collections.abc import Generator
from dataclasses import dataclass
from typing import Protocol

from companion.messages import Refusal
from companion.vision.reader.reading import Picture


@dataclass(frozen=True)
class Frame:
    """A picture and when it was taken, on the monotonic clock or on the source's own."""

    picture: Picture
    seconds: float


# A film's frames with their indexes. It returns whether any could not be read.
NumberedFrames = Generator[tuple[int, Frame], None, bool]


class CameraFault(Refusal):
    """The camera is missing, busy, frozen or unreadable. Trying again later may work."""


class Camera(Protocol):
    def frames(self) -> Generator[Frame, None, None]:
        """Open the source and yield frames at its pace; closing the generator releases it.

        Never silent for more than about two seconds: a `CameraFault` says why. Call again to reopen.
        """
