"""Recorded and rendered frames, played like a live camera's."""

import time
from collections.abc import Generator
from contextlib import closing

from companion.cameras.camera import Frame


def in_real_time(frames: Generator[Frame, None, None]) -> Generator[Frame, None, None]:
    """Hold each frame until it is due. A slow consumer slows the film down, and so misses nothing."""
    started = -float("inf")
    with closing(frames):
        for frame in frames:
            now = time.monotonic()
            started = max(started, now - frame.seconds)
            time.sleep(max(0, started + frame.seconds - now))
            yield frame
