"""A camera somewhere else, such as a phone, which sends its frames one by one."""

import time
from collections.abc import Generator
from enum import StrEnum, auto
from math import inf, isclose

import cv2

from companion.cameras import live
from companion.cameras.camera import CameraFault, Frame
from companion.messages import Message, Refusal, msg
from companion.vision.reader.reading import Picture

ON_ITS_WAY_SECONDS = 1.0  # A frame that comes this soon after bad news was sent before it.
REMARK_SECONDS = 10


class AnotherCamera(Refusal):
    """A frame was pushed, but the table is not watched by its sender."""


class News(StrEnum):
    """What a phone tells of itself."""

    HIDDEN = auto()
    INTERRUPTED = auto()
    REFUSED = auto()
    UNAVAILABLE = auto()
    TURNED = auto()


TROUBLES = {
    News.HIDDEN: msg("The phone is locked, or shows something else. Open its page again."),
    News.INTERRUPTED: msg("A call or another app has taken the phone’s camera."),
    News.REFUSED: msg("The phone was not allowed to use its camera. Allow it on the phone."),
    News.UNAVAILABLE: msg("The phone’s camera would not start."),
}
TURNED = msg("The phone was turned. Check that it still sees where the dice land.")
SECOND_PHONE = msg("A second phone wants to be the camera. The first one goes on.")


class PushedCamera:
    """A camera whose frames are sent to us. The thread that brings one handles it, so `frames` only raises.

    It has one sender at a time. A phone gives itself a name, and a script need not.
    """

    def __init__(self) -> None:
        self._sender: str | None = None
        self._heard_at = self._remarked_at = -inf
        self._trouble: Message | None = None
        self._remark: Message | None = None
        self._size = 0, 0

    @property
    def remark(self) -> Message | None:
        return self._remark if time.monotonic() - self._remarked_at < REMARK_SECONDS else None

    def admit(self, sender: str, force: bool = False) -> bool:
        """Accepts a sender, and returns whether it is new. Only `force` displaces one that works."""
        if sender == self._sender:
            return False
        if not (force or self._trouble or self._is_silent):
            self._say(SECOND_PHONE)
            raise AnotherCamera(msg("Another phone is the camera."))
        self._sender, self._heard_at, self._size = sender, time.monotonic(), (0, 0)
        self._trouble = self._remark = None
        return True

    def hear(self, news: News) -> None:
        if news is News.TURNED:
            self._say(TURNED)
        else:
            self._trouble, self._heard_at = TROUBLES[news], time.monotonic()

    def received(self, picture: Picture) -> Picture:
        """Notes a frame and returns it, scaled back up if a phone has made it smaller on weak Wi-Fi."""
        if not self._trouble or time.monotonic() - self._heard_at > ON_ITS_WAY_SECONDS:
            self._trouble, self._heard_at = None, time.monotonic()
        (height, width), (full_width, full_height) = picture.shape[:2], self._size
        if (
            self._sender
            and width < full_width
            and isclose(width / height, full_width / full_height, rel_tol=0.01)
        ):
            return cv2.resize(picture, self._size)
        self._size = width, height
        return picture

    def frames(self) -> Generator[Frame, None, None]:
        if fault := self._trouble or (self._is_silent and self._silence):
            raise CameraFault(fault)
        yield from ()

    @property
    def _is_silent(self) -> bool:
        return time.monotonic() - self._heard_at > live.PATIENCE

    @property
    def _silence(self) -> Message:
        if self._sender is None:
            return msg("No pictures have come from a phone yet.")
        if self._sender:
            return msg("No pictures are coming from the phone. Check its screen and the Wi-Fi.")
        return msg("No pictures are coming from the camera.")

    def _say(self, remark: Message) -> None:
        self._remark, self._remarked_at = remark, time.monotonic()
