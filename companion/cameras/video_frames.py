"""The frames of a video file, read on past any damage."""

from pathlib import Path

import cv2

from companion.cameras.camera import Frame, NumberedFrames
from companion.cameras.capture import opened_file, pictures_of
from companion.cameras.containers import counts_its_frames, is_a_whole_matroska
from companion.cameras.jpeg import check_size

USUAL_FPS = 30.0
MOST_MEGAPIXELS = 36  # Room for 8K. Several frames are held at once, and vaster ones exhaust the memory.
SLACK = 0.25  # Seconds by which a sound film's timestamps and stated length may be out.
MOST_FAILED_READS = 10_000  # In a row. A read fails at the end just as it does at damage.
BY_THE_INDEX = "fflags;+sortdts"  # Or FFmpeg passes over damage in an AVI, and numbers the rest anew.
UNTRIMMED = "ignore_editlist;1"


def frames_in_video(path: Path) -> NumberedFrames:
    with opened_file(path, BY_THE_INDEX) as capture:
        width, height = capture.get(cv2.CAP_PROP_FRAME_WIDTH), capture.get(cv2.CAP_PROP_FRAME_HEIGHT)
        check_size(int(width), int(height), MOST_MEGAPIXELS)
        fps, stated = capture.get(cv2.CAP_PROP_FPS), int(capture.get(cv2.CAP_PROP_FRAME_COUNT))
        if not 1 <= fps < 1000:  # Some containers state no rate, or their clock's.
            fps, stated = USUAL_FPS, 0
        number = due = failed = 0
        is_counted = counts_its_frames(path)
        is_steady, is_damaged = not is_counted, False
        while failed <= min(max(0, stated - number), MOST_FAILED_READS):
            for picture in pictures_of(capture):
                due = round(capture.get(cv2.CAP_PROP_POS_MSEC) / 1000 * fps)
                # A leap means nothing in a film whose rate varies anyway.
                is_damaged = is_damaged or failed > 0 or (is_steady and due - number > SLACK * fps)
                if is_damaged and number < due < stated:
                    number = due  # So that the watcher sees the gap, and takes no throw from across it.
                yield number, Frame(picture, number / fps)
                is_steady, number, failed = is_steady and due == number, number + 1, 0
            failed += 1
    is_short = stated - (number if is_counted else max(number, due + 1)) > SLACK * fps
    return is_damaged or (is_short and not is_a_whole_matroska(path) and _untrimmed_length(path) <= number)


def _untrimmed_length(path: Path) -> int:
    """How many frames the file holds, including those that a lossless trim has hidden."""
    with opened_file(path, UNTRIMMED) as capture:
        return sum(iter(capture.grab, False))
