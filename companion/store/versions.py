"""Notes the database's progress in a file beside it, since it cannot itself tell that it lost writes."""

import os
import re
from pathlib import Path
from typing import NamedTuple

from companion.store.files import OWNER_ONLY, sync_folder

VERSION_FILE = "version"
# Written twice, so that a torn write shows. The first release wrote only the version, and before it saved.
_NOTE = re.compile(rb"(\d{15})(?:(\d{9})\1\2)?")


class Progress(NamedTuple):
    version: int = 0
    edits: int = 0  # Writes that left the version as it was, such as an import.


def highest_version(folder: Path) -> int:
    note = _note_in(folder)
    return int(note[1]) if note else 0


def noted_progress(folder: Path) -> Progress:
    """The progress that is known to have been saved."""
    note = _note_in(folder)
    return Progress(int(note[1]), int(note[2])) if note and note[2] else Progress()


def note_progress(folder: Path, progress: Progress) -> None:
    """Notes the progress by overwriting in place, which takes one sector, one sync and no free space."""
    is_new = not (folder / VERSION_FILE).exists()
    handle = os.open(folder / VERSION_FILE, os.O_CREAT | os.O_WRONLY, OWNER_ONLY)
    with os.fdopen(handle, "wb") as file:
        file.write(b"%015d%09d" % progress * 2)
        file.truncate()
        os.fsync(handle)
    if is_new:
        sync_folder(folder)


def _note_in(folder: Path) -> re.Match[bytes] | None:
    try:
        return _NOTE.fullmatch((folder / VERSION_FILE).read_bytes())
    except OSError:
        return None
