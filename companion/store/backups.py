"""Makes backups of an undamaged database, and puts a replacement in place of a damaged one."""

import errno
import os
import shutil
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from companion.messages import Message, msg
from companion.store.database import DATABASE, DATABASE_FILES, checked, progress_in
from companion.store.faults import Damaged, faults
from companion.store.files import make_folder, new_aside, put_in_place, remove
from companion.store.swaps import swap
from companion.store.versions import noted_progress

BACKUPS = "backups"
MOST_BACKUPS = 3
ROOM_FOR_MOVES = 20_000_000  # Bytes that anything large must leave free.


def backups_in(folder: Path) -> list[Path]:
    """The backups, newest first. They are named for the table's version, since the date cannot be trusted."""
    return sorted((folder / BACKUPS).glob("games-*.sqlite3"), reverse=True)


def back_up(folder: Path, version: int, should_abort: Callable[[], bool] = lambda: False) -> Path:
    """Makes a backup and returns its path. Raises `Damaged` if the database is damaged or lost writes."""
    draft, saved = folder / BACKUPS / "draft", noted_progress(folder)
    with checked(folder, should_abort) as database:
        if progress_in(database) < saved:
            raise Damaged(f"{DATABASE}-wal")
        if lacking_room(folder, (folder / DATABASE).stat().st_size):
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        make_folder(draft.parent)
        draft.unlink(missing_ok=True)
        database.execute("VACUUM INTO ?", [str(draft.absolute())])
        put_in_place(draft, backup := draft.with_name(f"games-{version:015}.sqlite3"))
        for old in backups_in(folder)[MOST_BACKUPS:]:
            old.unlink()
    return backup


def remove_backups(folder: Path) -> None:
    """Deletes all the backups, and any draft of one."""
    with faults():
        for backup in list((folder / BACKUPS).glob("*")):
            remove(backup)


def lacking_room(folder: Path, size: int) -> int:
    return max(0, size + ROOM_FOR_MOVES - shutil.disk_usage(folder).free)


@dataclass(frozen=True)
class Replacement:
    """An undamaged database in a folder of its own, ready to take the place of a damaged one."""

    folder: Path
    remedy: Message
    damaged_backups: Sequence[Path]

    def put_in(self, folder: Path) -> Message:
        """Sets the damaged files aside, moves this database in, and returns a notice for the players."""
        aside = new_aside(folder)
        notice = msg(
            "The saved games were damaged. {remedy} The damaged file is kept in {folder}.",
            remedy=self.remedy,
            folder=str(aside),
        )
        leaving = [*(folder / name for name in DATABASE_FILES), *self.damaged_backups]
        swap(folder, leaving, aside, [self.folder / DATABASE], notice)
        shutil.rmtree(self.folder)
        return notice
