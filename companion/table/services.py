"""Starts and stops everything that runs while the server does."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from companion.cameras.offer import Cameras
from companion.games import own_games_in
from companion.store.broker import Broker
from companion.store.files import claimed
from companion.store.pairing import Pairing
from companion.store.store import Store
from companion.table.advice.chances import Chances
from companion.table.advice.coach import Coach
from companion.table.advice.robots import Robots
from companion.table.backups import Backups
from companion.table.camera.chooser import Chooser
from companion.table.camera.loop import CameraLoop
from companion.table.camera.profiles import Profiles
from companion.table.copies import Copies
from companion.table.failed_games import FailedGames
from companion.table.game.characters import Characters
from companion.table.game.house_rules import HouseRules
from companion.table.game.live import LiveTable
from companion.table.history.evenings import Evenings
from companion.table.history.shelf import Shelf
from companion.table.lamps.lamps import Lamps
from companion.table.learning.corrections import CorrectionCrops
from companion.table.learning.learning import Learning
from companion.table.low_priority import Worker
from companion.table.notices import Notices
from companion.table.setup.aiming import Aiming
from companion.table.setup.session import SetupSession
from companion.table.updates import Updates

TICK_SECONDS = 0.25


@dataclass(frozen=True)
class Services:
    table: LiveTable
    updates: Updates
    notices: Notices
    chooser: Chooser
    camera_loop: CameraLoop
    learning: Learning
    setup: SetupSession
    aiming: Aiming
    chances: Chances
    coach: Coach
    characters: Characters
    house_rules: HouseRules
    pairing: Pairing
    backups: Backups
    copies: Copies
    shelf: Shelf
    evenings: Evenings
    failed_games: FailedGames
    lamps: Lamps
    closing: threading.Event = field(default_factory=threading.Event)


@contextmanager
def opened(
    folder: Path, cameras: Cameras, asking: bool = False, broker: Broker | None = None
) -> Iterator[Services]:
    """Runs all services. The first camera is used, unless `asking` and the family has chosen another."""
    with ExitStack() as stack:
        stack.enter_context(claimed(folder))
        stack.enter_context(own_games_in(folder))
        store = stack.enter_context(closing(Store(folder)))
        table, updates, pairing = LiveTable(store), Updates(), Pairing(folder)
        table.subscribe(updates.announce)
        notices = Notices(folder, updates)
        notices.add(*table.notices, *store.notices, *pairing.notices)
        backups = stack.enter_context(closing(Backups(table, notices)))
        learning = Learning(folder, notices)
        corrections = stack.enter_context(closing(CorrectionCrops(table, learning)))
        profiles = Profiles(folder, cameras, notices)
        loop = stack.enter_context(closing(CameraLoop(table, updates, profiles, learning, corrections)))
        chooser = Chooser(cameras, loop, updates, folder if asking else None)
        worker = stack.enter_context(closing(Worker()))
        coach = stack.enter_context(closing(Coach(table, updates, worker)))
        stack.enter_context(closing(Robots(table, coach, notices)))
        setup, characters = SetupSession(loop, learning), Characters(store)
        copies = Copies(table, backups, profiles, learning, characters, notices)
        services = Services(
            table,
            updates,
            notices,
            chooser,
            loop,
            learning,
            setup,
            Aiming(loop, learning),
            Chances(table, updates, worker),
            coach,
            characters,
            HouseRules(store),
            pairing,
            backups,
            copies,
            Shelf(table),
            Evenings(table),
            FailedGames(table, notices),
            stack.enter_context(closing(Lamps(table, characters, notices, broker))),
        )
        timekeeper = threading.Thread(target=_keep_time, args=[services], name="timekeeper", daemon=True)
        timekeeper.start()
        stack.callback(timekeeper.join)
        stack.callback(services.closing.set)
        yield services


def _keep_time(services: Services) -> None:
    while not services.closing.wait(TICK_SECONDS):
        services.table.call_time()
        services.camera_loop.croupier.keep_time()
        services.failed_games.take_up_mended_rules()
