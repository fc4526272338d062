"""Files that stand a power cut, and a folder that has one user."""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import count
from pathlib import Path

from companion.messages import Refusal, msg
from companion.store.faults import faults

OWNER_ONLY = 0o600


def write_whole(path: Path, content: bytes) -> None:
    """The file has either its old content or this."""
    draft = path.with_suffix(".new")
    draft.touch(OWNER_ONLY)
    draft.write_bytes(content)
    put_in_place(draft, path)


def put_in_place(draft: Path, path: Path) -> None:
    _sync(draft, os.O_RDWR)
    draft.replace(path)
    if sys.platform != "win32":
        _sync(path.parent, os.O_RDONLY)


def set_aside(folder: Path, *names: str) -> Path:
    """Moves those of the files that exist to a new folder, which is returned."""
    aside = next(path for number in count(1) if not (path := folder / f"damaged-{number}").exists())
    aside.mkdir()
    for name in names:
        if (folder / name).exists():
            (folder / name).rename(aside / name)
    return aside


@contextmanager
def claimed(folder: Path) -> Iterator[None]:
    """The system drops the claim when the process ends, however it ends."""
    with ExitStack() as stack:
        with faults():
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            handle = _lockable(folder)
        stack.callback(os.close, handle)
        try:
            _lock(handle)
        except (BlockingIOError, PermissionError):
            raise Refusal(
                msg("Another Dice Companion is already using {folder}.", folder=str(folder))
            ) from None
        yield


if sys.platform == "win32":
    import msvcrt

    def _lockable(folder: Path) -> int:
        return os.open(folder / "lock", os.O_CREAT | os.O_RDWR)

    def _lock(handle: int) -> None:
        msvcrt.locking(handle, msvcrt.LK_NBLCK, 1)

else:
    import fcntl

    def _lockable(folder: Path) -> int:
        """The folder itself, since a lock file cannot be made on a full or read-only disk."""
        return os.open(folder, os.O_RDONLY)

    def _lock(handle: int) -> None:
        fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)


def _sync(path: Path, mode: int) -> None:
    handle = os.open(path, mode)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)
