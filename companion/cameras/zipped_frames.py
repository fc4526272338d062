"""A film as a zip of 000000.jpg, 000001.jpg, … and labels.json."""

import re
import zlib
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from pathlib import Path
from typing import Annotated
from zipfile import ZIP_STORED, BadZipFile, ZipFile

import msgspec
from msgspec import Meta, Struct

from companion.cameras.camera import Frame, NumberedFrames
from companion.cameras.jpeg import LARGEST_JPEG, TooLarge, decoded
from companion.messages import Refusal, msg
from companion.zips import folder_of, streamed

LABELS = "labels.json"
LARGEST_LABELS = 10_000_000
# The last two are for a password and for a rare kind of packing.
UNREADABLE = (BadZipFile, OSError, EOFError, ValueError, zlib.error, RuntimeError, NotImplementedError)


class Timing(Struct):
    """The part of labels.json that says when each frame was taken."""

    fps: Annotated[float, Meta(ge=0.1, le=1000)]
    seconds: list[Annotated[float, Meta(ge=0, le=86_400)]] = []  # Of each frame, if they are not even.

    def of(self, number: int) -> float:
        return self.seconds[number] if number < len(self.seconds) else number / self.fps


def frames_in_zip(path: Path) -> NumberedFrames:
    try:
        with ZipFile(path) as film:
            if (folder := folder_of(LABELS, film)) is None:
                raise Refusal(msg("The zip has no labels.json, so it is not a film."))
            return (yield from _frames(film, folder, _timing(film, folder)))
    except UNREADABLE as error:
        raise Refusal(msg("This is not a zip that can be read ({cause}).", cause=str(error))) from error


def zipped(jpegs: Iterable[bytes], labels: Mapping[str, object]) -> Iterator[bytes]:
    """Yields the zip of a film piece by piece, so that it is not in memory twice."""
    frames = ((f"{number:06}.jpg", [jpeg]) for number, jpeg in enumerate(jpegs))
    return streamed(chain([(LABELS, [msgspec.json.encode(labels)])], frames), ZIP_STORED)


def _timing(film: ZipFile, folder: str) -> Timing:
    try:
        return msgspec.json.decode(_read(film, folder + LABELS, LARGEST_LABELS), type=Timing)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Refusal(msg("Its labels.json cannot be read: {cause}.", cause=str(error))) from error


def _frames(film: ZipFile, folder: str, timing: Timing) -> NumberedFrames:
    frame_name = re.compile(re.escape(folder) + r"([0-9]{6})\.jpg")
    names = {int(found[1]): found[0] for found in map(frame_name.fullmatch, film.namelist()) if found}
    if not names:
        raise Refusal(msg("The zip has no frames. They are named 000000.jpg, 000001.jpg and so on."))
    is_damaged = False
    for number in range(max(max(names) + 1, len(timing.seconds))):
        try:
            picture = decoded(_read(film, names[number], LARGEST_JPEG))
        except TooLarge:
            raise
        except (KeyError, Refusal, *UNREADABLE):
            is_damaged = True
        else:
            yield number, Frame(picture, timing.of(number))
    return is_damaged


def _read(film: ZipFile, name: str, limit: int) -> bytes:
    if film.getinfo(name).file_size > limit:
        raise TooLarge(msg("{name} is too large. The limit is {limit} bytes.", name=name, limit=limit))
    with film.open(name) as file:
        return file.read(limit)
