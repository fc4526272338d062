"""The highest version ever handed out, kept beside the database because a backup knows only its own."""

import os
from pathlib import Path

from companion.store.files import OWNER_ONLY

VERSION_FILE = "version"
DIGITS = 15  # As many as JavaScript counts exactly.


def highest_version(folder: Path) -> int:
    try:
        digits = (folder / VERSION_FILE).read_bytes()
    except OSError:
        return 0
    return int(digits) if digits.isdigit() and len(digits) == DIGITS else 0


def note_version(folder: Path, version: int) -> None:
    """Overwrites in place: one sector, one sync, and no need for free space."""
    handle = os.open(folder / VERSION_FILE, os.O_CREAT | os.O_WRONLY, OWNER_ONLY)
    with os.fdopen(handle, "wb") as file:
        file.write(b"%0*d" % (DIGITS, version))
        file.truncate()
        os.fsync(handle)
