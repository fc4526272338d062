"""Draws what the watcher makes of each frame into a video: arms, tracks, beliefs and verdicts."""

from pathlib import Path

import cv2
import numpy as np

from companion.messages import Refusal, msg
from companion.vision.annotation import AMBER, GREEN, write
from companion.vision.reader.reading import Mask, Picture
from companion.vision.watcher.evidence import Track
from companion.vision.watcher.throws import Sign
from companion.vision.watcher.watcher import Watcher
from companion.vision.watcher.weighing.judge import TRACED, Verdict

CODECS = {".avi": "MJPG", ".mp4": "mp4v"}
RED, BLUE, WHITE, GREY = (60, 60, 255), (255, 140, 0), (255, 255, 255), (150, 150, 150)
TINT = 0.4
LINES_DOWN = 24  # That would fill a picture.


class Drawing:
    """Writes a video of the frames with the watcher's findings drawn on them."""

    def __init__(self, path: Path, fps: float) -> None:
        if path.suffix.lower() not in CODECS:
            raise Refusal(msg("{path} must end in .mp4 or .avi.", path=str(path)))
        self._path, self._fps, self._writer, self._verdict = path, fps, cv2.VideoWriter(), ("", WHITE)
        self._size = 0, 0

    def add(self, picture: Picture, number: int, watcher: Watcher, verdict: Verdict) -> None:
        if not self._writer.isOpened():
            codec = cv2.VideoWriter.fourcc(*CODECS[self._path.suffix.lower()])
            self._size = picture.shape[1], picture.shape[0]
            if not self._writer.open(str(self._path), codec, self._fps, self._size):
                raise Refusal(msg("{path} cannot be written.", path=str(self._path)))
        self._verdict = _worded(verdict, number) or self._verdict
        lines = [(f"frame {number}: {watcher.state}", WHITE), self._verdict]
        lines += [(f"{chance:.0%} {best}", WHITE) for chance, best in watcher.judge.beliefs[:TRACED]]
        canvas, height = drawn(picture, watcher), picture.shape[0] / LINES_DOWN
        for line, (text, colour) in enumerate((each for each in lines if each[0]), 1):
            write(canvas, text, (0, round(line * height)), height / 40, colour)
        self._writer.write(cv2.resize(canvas, self._size))

    def close(self) -> None:
        self._writer.release()


def drawn(picture: Picture, watcher: Watcher) -> Picture:
    """A copy of the picture with arms in red, rolling things in blue, and a ring round each track."""
    canvas, observer = picture.copy(), watcher.observer
    if observer and observer.seen:
        _tint(canvas, observer.seen.cover.solid, RED)
        _tint(canvas, observer.seen.rolling, BLUE)
        for track in (each for each in observer.evidence.tracks if not each.is_gone):
            _ring(
                canvas,
                track,
                GREY if not track.is_in_view else AMBER if watcher.judge.is_new(track) else GREEN,
            )
    return canvas


def _worded(verdict: Verdict, number: int) -> tuple[str, tuple[int, int, int]] | None:
    if verdict is None:
        return None
    if isinstance(verdict, Sign):
        return f"at {number}: {verdict.name.lower().replace('_', ' ')}", WHITE
    dice = " ".join(map(str, verdict.reading.dice))
    if verdict.is_ruled_out:
        return f"at {number}: {dice} is no throw", WHITE
    return (
        (f"at {number}: play {dice}", GREEN) if verdict.reading.sure else (f"at {number}: ask {dice}", AMBER)
    )


def _tint(canvas: Picture, mask: Mask, colour: tuple[int, int, int]) -> None:
    area = cv2.resize(mask.view(np.uint8), canvas.shape[1::-1], interpolation=cv2.INTER_NEAREST).view(bool)
    canvas[area] = (1 - TINT) * canvas[area] + TINT * np.array(colour)


def _ring(canvas: Picture, track: Track, colour: tuple[int, int, int]) -> None:
    x, y, radius = round(track.die.x), round(track.die.y), round(0.75 * track.die.size)
    cv2.circle(canvas, (x, y), radius, colour, 2, cv2.LINE_AA)
    write(canvas, f"#{track.number} {track.die}", (x, y - radius), 0.45, colour, is_centred=True)
