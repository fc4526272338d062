"""The latest pictures, as JPEGs in a bounded amount of memory."""

from collections import deque
from dataclasses import dataclass

import cv2

from companion.vision.reader.reading import Picture
from companion.vision.watcher.evidence import State

SECONDS = 30
MOST_BYTES = 40_000_000
SHORTEST_WAIT = 0.018  # Seconds. It halves 60 frames a second, and leaves 30 room to jitter.
LONGEST_SIDE = 1280
WORST, BEST = 40, 90  # JPEG quality.


@dataclass(frozen=True)
class KeptFrame:
    jpeg: bytes
    seconds: float
    state: State  # The watcher's, once it had seen this frame.


class Reel:
    def __init__(self) -> None:
        self.frames: deque[KeptFrame] = deque()
        self.count = 0  # All frames ever added, so a frame keeps its number as older ones go.
        self._bytes, self._quality = 0, 75

    @property
    def first_number(self) -> int:
        return self.count - len(self.frames)

    def is_due(self, seconds: float) -> bool:
        return not (self.frames and 0 <= seconds - self.frames[-1].seconds < SHORTEST_WAIT)

    def encoded(self, picture: Picture) -> bytes:
        if (scale := LONGEST_SIDE / max(picture.shape[:2])) < 1:
            width, height = (max(1, round(side * scale)) for side in picture.shape[1::-1])
            picture = cv2.resize(picture, (width, height))
        return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, self._quality])[1].tobytes()

    def add(self, frame: KeptFrame) -> None:
        """Adds a frame and drops old ones. If the clock went back all go, since their age is unknown."""
        self._fit_quality_to(frame)
        while self.frames and not self._has_room_for(frame):
            self._bytes -= len(self.frames.popleft().jpeg)
        self.frames.append(frame)
        self._bytes += len(frame.jpeg)
        self.count += 1

    def _has_room_for(self, frame: KeptFrame) -> bool:
        is_in_time = self.frames[-1].seconds < frame.seconds <= self.frames[0].seconds + SECONDS
        return is_in_time and self._bytes + len(frame.jpeg) <= MOST_BYTES

    def _fit_quality_to(self, frame: KeptFrame) -> None:
        """Moves the JPEG quality toward the best that fits, a step at a time so the film doesn't flicker."""
        if self.frames:
            share = 0.95 * MOST_BYTES * (frame.seconds - self.frames[0].seconds) / len(self.frames) / SECONDS
            if len(frame.jpeg) > share:
                self._quality = max(WORST, self._quality - 1)
            elif len(frame.jpeg) < 0.95 * share:
                self._quality = min(BEST, self._quality + 1)
