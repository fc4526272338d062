"""Backs the games up in the background, and mends the store if that shows it to be damaged."""

import logging
import threading
import time
from io import BytesIO
from math import inf
from typing import IO

from companion.store.backups import back_up
from companion.store.database import DATABASE
from companion.store.faults import Damaged, StoreFault, faults
from companion.store.recovery import spare_for
from companion.table.game.live import LiveTable
from companion.table.notices import Notices

BACKUP_SECONDS = 300
REST_FOR_EACH_SECOND = 100  # A large database is copied less often, to spare the card.
LAST_BACKUP_SECONDS = 3  # What the backup on closing may take.
LARGEST_IN_MEMORY = 50_000_000

log = logging.getLogger(__name__)


class Backups:
    def __init__(self, table: LiveTable, notices: Notices) -> None:
        self._table, self._store, self._notices = table, table.store, notices
        self._backed_up: int | None = None  # The store's count of writes at the last backup.
        self._deadline = inf
        self.held = threading.Lock()  # By whoever backs the database up or replaces it.
        self._thread = threading.Thread(target=self._run, name="backups", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._deadline = time.monotonic() + LAST_BACKUP_SECONDS
        self._store.needs_a_look.set()
        self._thread.join()

    def fresh(self) -> IO[bytes]:
        """The games as they are now. A copy is most wanted of a disk that takes no backup any more."""
        with self.held:
            try:
                with faults():
                    return back_up(self._store.folder, self._table.version).open("rb")
            except Damaged:
                self._store.needs_a_look.set()
                raise
            except StoreFault:
                if (self._store.folder / DATABASE).stat().st_size > LARGEST_IN_MEMORY:
                    raise
                return BytesIO(self._store.in_memory())

    def _run(self) -> None:
        while self._deadline == inf:
            started = time.monotonic()
            self._back_up_or_mend()
            rest = max(BACKUP_SECONDS, REST_FOR_EACH_SECOND * (time.monotonic() - started))
            if self._store.needs_a_look.wait(rest) and self._deadline == inf:
                self._store.needs_a_look.clear()
                self._backed_up = None
        self._back_up_or_mend()

    def _back_up_or_mend(self) -> None:
        try:
            with self.held:
                try:
                    self._back_up()
                except Damaged as damage:
                    log.error("The saved games are damaged: %s", damage.message.params["cause"])
                    self._notices.add(self._table.move_to(spare_for(self._store.folder)))
        except StoreFault as fault:
            log.warning("No backup was made: %s", fault.__cause__)

    def _back_up(self) -> None:
        if (writes := self._store.writes) != self._backed_up:
            back_up(self._store.folder, self._table.version, lambda: time.monotonic() > self._deadline)
            self._backed_up = writes
