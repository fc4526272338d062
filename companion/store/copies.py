"""All games and settings as one zip, to outlast the SD card. The PIN and the joined devices stay behind."""

import re
import shutil
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from math import ceil
from pathlib import Path, PurePosixPath
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from msgspec import DecodeError, Struct, json

from companion.messages import Message, Param, Refusal, msg
from companion.store import crops
from companion.store.backups import BACKUPS, lacking_room
from companion.store.database import DATABASE, DATABASE_FILES
from companion.store.faults import Damaged, faults
from companion.store.files import fresh_folder, make_folder, new_aside, write_whole
from companion.store.optional_files import OptionalFile
from companion.store.profiles import calibrated_cameras, profile_file
from companion.store.recovery import check_and_upgrade
from companion.store.swaps import swap
from companion.zips import Member, folder_of, streamed

CONTENTS = "dice-companion.json"
FORMAT = 1
PIECE = 500_000  # Bytes in memory at a time.
LARGEST_SETTING = 20_000_000

_SETTING = re.compile(
    rf"calibration-\w{{1,40}}\.json|{re.escape(crops.NETWORKS)}|{crops.FOLDER}/{crops.NAME}"
)
_SIGNS_OF_DAMAGE = (BadZipFile, zlib.error, DecodeError, EOFError, LookupError, RuntimeError, ValueError)
_NEWER = msg("This copy is from a newer Dice Companion. Upgrade this one first. Nothing has changed.")


class Format(Struct):
    format: int


class Contents(Format):
    settings: list[str]  # So that a file which has gone missing is noticed.


def zipped(folder: Path, database: IO[bytes]) -> Iterator[bytes]:
    """Yields the zip in pieces. A damaged setting is left out, since it would make a restore fail."""

    def members() -> Iterator[Member]:
        settings = []
        for file in _settings_in(folder):
            if content := file.content_if_whole():
                settings.append(file.name)
                yield file.name, [content]
        yield CONTENTS, [json.encode(Contents(FORMAT, settings))]
        yield DATABASE, iter(lambda: database.read(PIECE), b"")

    with database:
        yield from streamed(members(), ZIP_DEFLATED)


def unpack(path: Path, workspace: Path) -> None:
    """Unpacks a copy so that the workspace becomes a data folder. Refuses it if any part is damaged."""
    with _refusing_damage(), ZipFile(path) as copy:
        members = _members(copy)
        contents = _small(copy, members[CONTENTS])
        if json.decode(contents, type=Format).format > FORMAT:
            raise Refusal(_NEWER)
        settings = json.decode(contents, type=Contents).settings
        check_room(path.parent, sum(members[name].file_size for name in (DATABASE, *settings)))
        fresh_folder(workspace)
        for name in settings:
            if not _SETTING.fullmatch(name):
                raise ValueError(name)
            make_folder((workspace / name).parent)
            write_whole(workspace / name, _small(copy, members[name]))
        for file in _settings_in(workspace):
            if not file.content_if_whole():
                raise ValueError(file.name)
        with copy.open(members[DATABASE]) as member, (workspace / DATABASE).open("wb") as database:
            shutil.copyfileobj(member, database)
        check_and_upgrade(workspace)


def check_room(folder: Path, size: int) -> None:
    if lacking := lacking_room(folder, size):
        text = msg(
            "The disk is too full for this copy, by {size} MB. Nothing has changed.", size=ceil(lacking / 1e6)
        )
        raise Refusal(text)


def put_in(folder: Path, workspace: Path) -> Message:
    """Sets the games, backups and settings aside, moves the copy in, and returns a notice of that."""
    aside = new_aside(folder, "replaced")
    notice = msg("The copy has been restored. What was here before is kept in {folder}.", folder=str(aside))
    leaving = [*(folder / name for name in (*DATABASE_FILES, BACKUPS)), *_entries_of_settings(folder)]
    swap(folder, leaving, aside, [workspace / DATABASE, *_entries_of_settings(workspace)], notice)
    return notice


def _settings_in(folder: Path) -> list[OptionalFile[Any]]:
    dice = crops.CropStore(folder)
    profiles = (profile_file(folder, camera) for camera in calibrated_cameras(folder))
    files: list[OptionalFile[Any]] = [*profiles, *map(dice.file, dice.names())]
    return [file for file in files if _SETTING.fullmatch(file.name) and file.path.exists()]


def _entries_of_settings(folder: Path) -> list[Path]:
    entries = {folder / PurePosixPath(file.name).parts[0] for file in _settings_in(folder)}
    return sorted(entries | set(folder.glob(crops.FOLDER)))


def _members(copy: ZipFile) -> dict[str, ZipInfo]:
    for member in copy.infolist():
        if member.header_offset < 0 or member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise BadZipFile(member.filename)
    if (around := folder_of(CONTENTS, copy)) is None:
        raise KeyError(CONTENTS)
    return {member.filename.removeprefix(around): member for member in copy.infolist()}


def _small(copy: ZipFile, member: ZipInfo) -> bytes:
    if member.file_size > LARGEST_SETTING:
        raise ValueError(member.filename)
    with copy.open(member) as file:
        return file.read(LARGEST_SETTING)


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        with faults():
            yield
    except Damaged as damage:
        raise _no_copy(damage.message.params["cause"]) from damage
    except _SIGNS_OF_DAMAGE as error:
        raise _no_copy(str(error)[:80]) from error


def _no_copy(cause: Param) -> Refusal:
    return Refusal(
        msg("This is not a whole copy from Dice Companion ({cause}). Nothing has changed.", cause=cause)
    )
