"""OpenCV's video capture, as the webcam, the stream and the video file all use it."""

import os
from collections.abc import Generator, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import cast

import cv2

from companion.vision.reader.reading import Picture

FFMPEG_QUIET = "-8"
FFMPEG_OPTIONS = "OPENCV_FFMPEG_CAPTURE_OPTIONS"


@contextmanager
def opened(source: int | str, backend: int = cv2.CAP_ANY, *settings: int) -> Iterator[cv2.VideoCapture]:
    """Opens a capture with OpenCV's own logging off, and releases it afterwards."""
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", FFMPEG_QUIET)
    if "OPENCV_LOG_LEVEL" not in os.environ:
        getattr(cv2.utils, "logging", cv2).setLogLevel(0)  # Its module depends on OpenCV's version.
    capture = cv2.VideoCapture(source, backend, settings)
    try:
        yield capture
    finally:
        capture.release()


@contextmanager
def opened_file(path: Path, ffmpeg_option: str) -> Iterator[cv2.VideoCapture]:
    """Opens a video with an FFmpeg option, set in the environment only briefly so that no stream gets it."""
    with ExitStack() as stack:
        before, os.environ[FFMPEG_OPTIONS] = os.environ.get(FFMPEG_OPTIONS), ffmpeg_option
        try:
            capture = stack.enter_context(opened(str(path.resolve())))
        finally:
            del os.environ[FFMPEG_OPTIONS]
            os.environ.update({FFMPEG_OPTIONS: before} if before else {})
        yield capture


def pictures_of(capture: cv2.VideoCapture) -> Generator[Picture, None, None]:
    while True:
        got_one, picture = capture.read()
        if not got_one:
            return
        yield cast(Picture, picture)
