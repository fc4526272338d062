"""Swaps several files as one change. The plan is saved first, so a start after a power cut finishes it."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from msgspec import Struct, json

from companion.messages import Message
from companion.store.files import move, sync_file
from companion.store.optional_files import OptionalFile, Unreadable


class Plan(Struct, frozen=True):
    moves: list[tuple[str, str]]  # From and to, within the data folder.
    notice: Message


def swap(folder: Path, leaving: Sequence[Path], aside: Path, coming: Sequence[Path], notice: Message) -> None:
    """Moves the `leaving` files that exist to `aside`, and the `coming` ones into the data folder."""
    for path in filter(Path.is_file, coming):
        sync_file(path)
    moves = [(path, aside / path.name) for path in leaving if path.exists()]
    moves += [(path, folder / path.name) for path in coming]
    within = [(str(old.relative_to(folder)), str(new.relative_to(folder))) for old, new in moves]
    _plan_file(folder).write(json.encode(Plan(within, notice)))
    finish_swap(folder)


def finish_swap(folder: Path) -> Message | None:
    """Finishes any planned swap, and returns its notice for the players."""
    with suppress(Unreadable):
        if plan := _plan_file(folder).read():
            for old, new in plan.moves:
                if (folder / old).exists() and not (folder / new).exists():
                    move(folder / old, folder / new)
            _plan_file(folder).write(None)
            return plan.notice
    return None


def is_swapping(folder: Path) -> bool:
    return _plan_file(folder).path.exists()


def _plan_file(folder: Path) -> OptionalFile[Plan]:
    return OptionalFile(folder, "swap.json", partial(json.decode, type=Plan))
