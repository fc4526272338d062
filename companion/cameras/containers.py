"""What a video file's container says of itself, which OpenCV does not pass on."""

import os
from pathlib import Path
from typing import BinaryIO

MATROSKA, SEGMENT = b"\x1a\x45\xdf\xa3", b"\x18\x53\x80\x67"


def counts_its_frames(path: Path) -> bool:
    """Whether it is an MP4 or a MOV. These list every frame, so a leap in time is a pause and no loss."""
    with path.open("rb") as file:
        return file.read(8)[4:] == b"ftyp"


def is_a_whole_matroska(path: Path) -> bool:
    """Whether it is an MKV or a WebM with all its bytes. Its stated length may be that of its sound."""
    with path.open("rb") as file:
        if file.read(4) != MATROSKA:
            return False
        file.seek(_size_in(file), os.SEEK_CUR)
        if file.read(4) != SEGMENT or _size_in(file) > path.stat().st_size - file.tell():
            return False
        file.seek(-16, os.SEEK_END)
        return any(file.read())  # A download that was cut short may have its full size, and end in zeros.


def _size_in(file: BinaryIO) -> int:
    """Reads an EBML size, whose leading zeros say how many more bytes it has."""
    first = file.read(1)
    more = 8 - int.from_bytes(first).bit_length()
    return int.from_bytes(first + file.read(more)) % (1 << 7 * (more + 1))
