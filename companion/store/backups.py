"""Copies of a database that was found whole, and the way back from them."""

import shutil
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path

from companion.messages import Message, msg
from companion.store.database import DATABASE, DATABASE_FILES, check, check_opening, checked, open_to_write
from companion.store.faults import Damaged, faults
from companion.store.files import put_in_place, set_aside

BACKUPS = "backups"
MOST_BACKUPS = 3
ROOM_FOR_MOVES = 20_000_000  # Bytes that a backup must leave free.


def backups_in(folder: Path) -> list[Path]:
    """Newest first. They are named for the table's version, since the date cannot be trusted."""
    return sorted((folder / BACKUPS).glob("games-*.sqlite3"), reverse=True)


def back_up(folder: Path, version: int, give_up: Callable[[], bool] = lambda: False) -> None:
    """Raises `Damaged` rather than copy damage over a good backup."""
    draft = folder / BACKUPS / "draft"
    with checked(folder, give_up) as database:
        if shutil.disk_usage(folder).free < (folder / DATABASE).stat().st_size + ROOM_FOR_MOVES:
            return
        draft.parent.mkdir(exist_ok=True)
        draft.unlink(missing_ok=True)
        database.execute("VACUUM INTO ?", [str(draft.absolute())])
        put_in_place(draft, draft.with_name(f"games-{version:015}.sqlite3"))
        for old in backups_in(folder)[MOST_BACKUPS:]:
            old.unlink()


@dataclass(frozen=True)
class Spare:
    """A whole database in a folder of its own, ready to take the place of a damaged one."""

    folder: Path
    is_from_backup: bool

    def put_in(self, folder: Path) -> Message:
        """Returns what to tell the players."""
        aside = set_aside(folder, *DATABASE_FILES)
        put_in_place(self.folder / DATABASE, folder / DATABASE)
        shutil.rmtree(self.folder)
        return msg(
            "The saved games were damaged. {remedy} The damaged file is kept in {folder}.",
            remedy=msg("The newest backup is now in use, so the latest moves or games may be missing.")
            if self.is_from_backup
            else msg("There was no backup, so the history starts anew."),
            folder=str(aside),
        )


def spare_for(folder: Path) -> Spare:
    """From the newest backup that is whole, or else empty."""
    workspace = folder / "restoring"
    for backup in backups_in(folder):
        with suppress(Damaged):
            _build(workspace, backup)
            return Spare(workspace, is_from_backup=True)
    _build(workspace, None)
    return Spare(workspace, is_from_backup=False)


def _build(workspace: Path, backup: Path | None) -> None:
    with faults():
        shutil.rmtree(workspace, ignore_errors=True)
        workspace.mkdir()
        if backup:
            shutil.copyfile(backup, workspace / DATABASE)
            check_opening(workspace)
        with closing(open_to_write(workspace)):
            check(workspace)
