"""File operations that survive a power cut, and the lock that gives a folder to one process."""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import count
from pathlib import Path

from companion.messages import Refusal, msg
from companion.store.faults import faults

OWNER_ONLY = 0o600


class FolderInUse(Refusal):
    """Another process has claimed the data folder."""


def write_whole(path: Path, content: bytes) -> None:
    """Writes a file atomically: after a power cut it has either its old content or the new."""
    draft = path.with_suffix(".new")
    draft.touch(OWNER_ONLY)
    draft.write_bytes(content)
    put_in_place(draft, path)


def put_in_place(draft: Path, path: Path) -> None:
    sync_file(draft)
    move(draft, path)


def move(old: Path, new: Path) -> None:
    old.replace(new)
    for folder in dict.fromkeys([new.parent, old.parent]):
        sync_folder(folder)


def remove(path: Path) -> None:
    if path.exists():
        path.unlink()
        sync_folder(path.parent)


def make_folder(folder: Path) -> None:
    """Makes a folder and syncs its name. Otherwise a power cut could lose it with all its files."""
    if not folder.is_dir():
        make_folder(folder.parent)
        folder.mkdir(mode=0o700, exist_ok=True)
        sync_folder(folder.parent)


def fresh_folder(folder: Path) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    make_folder(folder)
    return folder


def new_aside(folder: Path, reason: str = "damaged") -> Path:
    aside = next(path for number in count(1) if not (path := folder / f"{reason}-{number}").exists())
    make_folder(aside)
    return aside


def set_aside(folder: Path, *paths: Path, reason: str = "damaged") -> Path:
    """Moves the files to a new folder, which is returned."""
    aside = new_aside(folder, reason)
    for path in paths:
        move(path, aside / path.name)
    return aside


def sync_file(path: Path) -> None:
    _sync(path, os.O_RDWR)


def sync_folder(folder: Path) -> None:
    if sys.platform != "win32":
        _sync(folder, os.O_RDONLY)


@contextmanager
def claimed(folder: Path) -> Iterator[None]:
    """Locks the folder against other processes. The lock goes when this one ends, however it ends."""
    with ExitStack() as stack:
        with faults():
            make_folder(folder)
            handle = _lockable(folder)
        stack.callback(os.close, handle)
        try:
            _lock(handle)
        except (BlockingIOError, PermissionError):
            raise FolderInUse(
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
        # Lock the folder itself, since a lock file cannot be made on a full or read-only disk.
        return os.open(folder, os.O_RDONLY)

    def _lock(handle: int) -> None:
        fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)


def _sync(path: Path, mode: int) -> None:
    handle = os.open(path, mode)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)
