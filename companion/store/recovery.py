"""Makes sure that the database in use is the newest undamaged one."""

import shutil
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from companion.messages import Message, Refusal, msg
from companion.store.backups import Replacement, backups_in
from companion.store.database import DATABASE, LOG, check, open_to_write, progress_of
from companion.store.faults import Damaged, faults
from companion.store.files import fresh_folder, put_in_place, set_aside
from companion.store.versions import Progress, highest_version, noted_progress

WORKSPACE = "restoring"


def make_ready(folder: Path) -> Message | None:
    """Creates the database, or recovers one that has lost writes. Returns any notice for the players."""
    # Unless something is wrong, this is quick however much is stored.
    database = folder / DATABASE
    if _is_unused(folder):
        put_in_place(_built(folder, None) / DATABASE, database)
        shutil.rmtree(folder / WORKSPACE)
        return None
    progress = progress_of(database)
    newer = [backup for backup in backups_in(folder) if _progress_of_backup(backup) > progress]
    if _was_put_there_by_hand(database):
        return _keep_from_rotation(folder, newer) if newer else None
    if newer or progress < noted_progress(folder):
        older = [backup for backup in backups_in(folder) if backup not in newer]
        return replacement_for(folder, [*newer, database, *older]).put_in(folder)
    return None


def replacement_for(folder: Path, sources: Sequence[Path] = ()) -> Replacement:
    """Builds a replacement from the first undamaged source (by default a backup), or else an empty one."""
    damaged: list[Path] = []
    for source in sources or backups_in(folder):
        try:
            return Replacement(_built(folder, source), _remedy(folder, source, damaged), damaged)
        except Damaged:
            damaged += [source] if source.name != DATABASE else []
    return Replacement(_built(folder, None), _remedy(folder, None, damaged), damaged)


def check_and_upgrade(workspace: Path) -> None:
    """Migrates and checks a database that is not yet in use, and leaves it as a single file."""
    progress_of(workspace / DATABASE)
    with faults(), closing(open_to_write(workspace)):
        check(workspace)


def _remedy(folder: Path, source: Path | None, damaged_backups: Sequence[Path]) -> Message:
    if source is None and damaged_backups:
        return msg("The backups were damaged too, so the history starts anew.")
    if source is None:
        return msg("There was no backup, so the history starts anew.")
    if source.name == DATABASE:
        return msg("They had gone back in time. No whole backup has more, so the latest moves are missing.")
    if _progress_of_backup(source) >= noted_progress(folder) > Progress():
        return msg("The newest backup is now in use, and nothing is missing.")
    if damaged_backups:
        return msg("So was the newest backup. An older one is now in use, so moves or games may be missing.")
    return msg("The newest backup is now in use, so the latest moves or games may be missing.")


def _built(folder: Path, source: Path | None) -> Path:
    with faults():
        workspace = fresh_folder(folder / WORKSPACE)
        if source:
            shutil.copyfile(source, workspace / DATABASE)
            if source.name == DATABASE and (folder / LOG).exists():
                shutil.copyfile(folder / LOG, workspace / LOG)
            check_and_upgrade(workspace)
        else:
            open_to_write(workspace).close()
    return workspace


def _is_unused(folder: Path) -> bool:
    """Whether the folder has never held games. The first release left empty files on a full disk."""
    files = (folder / name for name in (DATABASE, LOG))
    has_content = any(path.exists() and path.stat().st_size for path in files)
    return not (has_content or backups_in(folder) or highest_version(folder))


def _progress_of_backup(backup: Path) -> Progress:
    try:
        return progress_of(backup)
    except Refusal:  # One that cannot be read must not keep a whole database from being used.
        version = backup.stem.removeprefix("games-")
        return Progress(int(version) if version.isdecimal() else 0)


def _was_put_there_by_hand(database: Path) -> bool:
    """Whether the file is a backup: its header says that it has never had a write-ahead log."""
    with database.open("rb") as file:
        return file.read(20).endswith(b"\1\1")


def _keep_from_rotation(folder: Path, backups: Sequence[Path]) -> Message:
    return msg(
        "An older copy of the games has been put in place. The newer backups are kept in {folder}.",
        folder=str(set_aside(folder, *backups, reason="replaced")),
    )
