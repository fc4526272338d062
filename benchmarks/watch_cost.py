"""The CPU that `watch` takes, beside decoding alone: `.venv/bin/python -m benchmarks.watch_cost FILM...`."""

import sys
import time

import cv2
from threadpoolctl import threadpool_limits

from companion.cameras.video import VideoFile
from companion.cli.watch import throws_in
from companion.vision.reader.reader import Reader
from companion.vision.watcher.wanted import ANY_THROW
from companion.vision.watcher.watcher import Watcher


def seconds_for(items):
    """The CPU time that it takes to go through them, and how many there are."""
    started, number = time.process_time(), sum(1 for _ in items)
    return time.process_time() - started, number


def main(films):
    cv2.setNumThreads(1)
    threadpool_limits(1)
    for film in map(VideoFile, films):
        decoding, frames = seconds_for(film.unpaced_frames())
        watching, _ = seconds_for(throws_in(film, Watcher(Reader()), ANY_THROW))
        print(
            f"{film.path.name}: {1000 * watching / frames:.1f} ms a frame, "
            f"{watching / decoding:.1f} times the {1000 * decoding / frames:.1f} ms of decoding alone"
        )


if __name__ == "__main__":
    main(sys.argv[1:])
