"""Real footage on a slower processor: `.venv/bin/python -m benchmarks.slow_processor LABELLED_VIDEOS`."""

import json
import sys
from collections import Counter
from pathlib import Path

import cv2

from benchmarks.slowed import slowed
from companion.cameras.video import VideoFile
from companion.vision.reader.reader import Reader
from companion.vision.watcher.throws import Throw
from companion.vision.watcher.wanted import Wanted
from companion.vision.watcher.watcher import Watcher

STILL_SECONDS = 3  # A real camera is on before the first throw and after the last.


def pictures_of(file, fps):
    still = round(STILL_SECONDS * fps)
    for number, frame in enumerate(VideoFile(file).unpaced_frames()):
        yield from [frame.picture] * (1 if number else 1 + still)
    yield from [frame.picture] * still


def tally_of(folder, video, reader, times, calibrated):
    """A report belongs to the last throw that had come to rest, and a second one is a phantom."""
    fps, rolls = video["fps"], video["rolls"]
    counts = {len(roll["faces"]) for roll in rolls}
    wanted = Wanted(counts.pop() if len(counts) == 1 else None)
    watcher = Watcher(reader, video["die_px"] if calibrated else None)
    see = slowed(lambda picture, seconds: watcher.see(picture, seconds, wanted), times)
    tally, reported = Counter(throws=len(rolls)), []
    for number, picture in enumerate(pictures_of(folder / video["file"], fps)):
        throw = see(picture, number / fps)
        if not isinstance(throw, Throw) or throw.is_unlikely:
            continue
        rested = [roll for roll in rolls if roll["rest_frame"] - 4 <= number - STILL_SECONDS * fps]
        if not rested or rested[-1] in reported:
            tally["phantoms"] += 1
            continue
        reported.append(rested[-1])
        is_right = sorted(throw.reading.faces) == rested[-1]["faces"]
        tally["asked" if not throw.reading.sure else "hands-free" if is_right else "sure but wrong"] += 1
    tally["missed"] = len(rolls) - len(reported)
    return tally


def main(folder):
    cv2.setNumThreads(1)
    reader, videos = Reader(), list(map(json.loads, (folder / "labels.jsonl").read_text().splitlines()))
    for calibrated in (True, False):
        for times in (1, 3, 5):
            total = sum((tally_of(folder, video, reader, times, calibrated) for video in videos), Counter())
            names = "throws", "hands-free", "asked", "sure but wrong", "missed", "phantoms"
            print(f"{times} times the time, die size {'given' if calibrated else 'unknown'}:", end=" ")
            print(", ".join(f"{total[name]} {name}" for name in names), flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
