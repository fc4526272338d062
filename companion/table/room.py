"""Everything that runs while the server does."""

import threading
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from companion.cameras.camera import Camera
from companion.store.files import claimed
from companion.store.pairing import Pairing
from companion.store.store import Store
from companion.table.chances import Chances
from companion.table.colours import Colours
from companion.table.eyes import Eyes
from companion.table.live import LiveTable
from companion.table.lookout import Lookout
from companion.table.upkeep import Upkeep
from companion.table.workshop import Workshop

TICK_SECONDS = 0.25


@dataclass(frozen=True)
class Room:
    table: LiveTable
    lookout: Lookout
    cameras: Mapping[str, Camera | None]  # Those that the page may switch between. None is typing only.
    workshop: Workshop
    chances: Chances
    colours: Colours
    pairing: Pairing
    closing: threading.Event


@contextmanager
def opened(folder: Path, cameras: Mapping[str, Camera | None]) -> Iterator[Room]:
    """The first of the cameras is in use."""
    with ExitStack() as stack:
        stack.enter_context(claimed(folder))
        store = stack.enter_context(closing(Store(folder)))
        table = LiveTable(store)
        pairing = Pairing(folder)
        table.notices += [*store.notices, *pairing.notices]
        stack.enter_context(closing(Upkeep(table)))
        eyes = stack.enter_context(closing(Eyes(table, folder, cameras)))
        lookout = stack.enter_context(closing(Lookout(table, next(iter(cameras.values())), eyes)))
        lookout.start()
        chances = stack.enter_context(closing(Chances(table)))
        room = Room(
            table,
            lookout,
            cameras,
            Workshop(table, lookout),
            chances,
            Colours(store),
            pairing,
            threading.Event(),
        )
        timekeeper = threading.Thread(target=_keep_time, args=[room], name="timekeeper", daemon=True)
        timekeeper.start()
        stack.callback(timekeeper.join)
        stack.callback(room.closing.set)
        yield room


def _keep_time(room: Room) -> None:
    while not room.closing.wait(TICK_SECONDS):
        room.table.call_time()
        room.lookout.eyes.keep_lessons()
