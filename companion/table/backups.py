"""Backs the games up in the background, and replaces the database if that shows it to be damaged."""

import logging
import threading
import time
from io import BytesIO
from math import inf
from typing import IO

from companion.messages import msg
from companion.store.backups import back_up, remove_backups
from companion.store.database import DATABASE, check
from companion.store.erasing import erase_aside
from companion.store.faults import Damaged, StoreFault, faults
from companion.store.recovery import replacement_for
from companion.store.store import UNSCRUBBED
from companion.table.game.live import LiveTable
from companion.table.notices import Notices

BACKUP_SECONDS = 300
REST_FOR_EACH_SECOND = 100  # A large database is copied less often, to spare the card.
LAST_BACKUP_SECONDS = 3  # What the backup on closing may take.
LARGEST_IN_MEMORY = 50_000_000
NO_BACKUPS = msg(
    "No backup of the games can be made: the disk is nearly full, read-only or failing. "
    "Make room on it, and download a copy from the menu."
)

log = logging.getLogger(__name__)


class Backups:
    def __init__(self, table: LiveTable, notices: Notices) -> None:
        self._table, self._store, self._notices = table, table.store, notices
        self._backed_up: int | None = None  # The store's count of writes at the last backup.
        self._deadline = inf
        self._has_warned = False  # Failing backups are reported once, until one succeeds.
        self.lock = threading.Lock()  # Held by whoever backs the database up or replaces it.
        self._thread = threading.Thread(target=self._run, name="backups", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._deadline = time.monotonic() + LAST_BACKUP_SECONDS
        self._store.backup_due.set()
        self._thread.join()

    def fresh(self) -> IO[bytes]:
        """Opens a new backup. If the disk cannot take one, a small database is copied in memory instead."""
        with self.lock:
            try:
                with faults():
                    return back_up(self._store.folder, self._table.version).open("rb")
            except Damaged:
                self._store.backup_due.set()
                raise
            except StoreFault:
                if (self._store.folder / DATABASE).stat().st_size > LARGEST_IN_MEMORY:
                    raise
                return BytesIO(self._store.in_memory())

    def erase_deleted(self) -> None:
        """Erases the deleted games from the database, its backups and all that was set aside."""
        with self.lock:
            self._store.erase_deleted()
            try:
                self._scrub()
            except StoreFault as fault:
                later = msg("The games are erased, and the last traces will go as soon as the disk allows.")
                raise StoreFault(later) from fault
            finally:
                self._store.backup_due.set()

    def _run(self) -> None:
        while self._deadline == inf:
            started = time.monotonic()
            self._back_up_or_mend()
            rest = max(BACKUP_SECONDS, REST_FOR_EACH_SECOND * (time.monotonic() - started))
            if self._store.backup_due.wait(rest) and self._deadline == inf:
                self._store.backup_due.clear()
                self._backed_up = None
        self._back_up_or_mend()

    def _back_up_or_mend(self) -> None:
        try:
            with self.lock:
                try:
                    try:
                        self._scrub()
                    finally:  # An erasing that cannot be finished must not stop the backups.
                        self._back_up()
                except Damaged as damage:
                    log.error("The saved games are damaged: %s", damage.message.params["cause"])
                    self._notices.add(self._table.replace_database(replacement_for(self._store.folder)))
        except StoreFault as fault:
            log.warning("No backup was made: %s", fault.__cause__)
            if self._deadline == inf and not self._has_warned:  # On closing, it is given up for lack of time.
                self._has_warned = True
                self._notices.add(NO_BACKUPS)

    def _back_up(self) -> None:
        if (writes := self._store.writes) != self._backed_up:
            back_up(self._store.folder, self._table.version, lambda: time.monotonic() > self._deadline)
            self._backed_up, self._has_warned = writes, False
            self._notices.withdraw(NO_BACKUPS)

    def _scrub(self) -> None:
        """Takes erased games out of every other file. If it is cut short, the next backup finishes it."""
        store = self._store
        if keys := store.unscrubbed:
            check(store.folder)  # Delete the backups only if the database is undamaged.
            self._backed_up = None
            remove_backups(store.folder)
            store.compact()
            erase_aside(store.folder, set(keys) - {""})
            store.set(UNSCRUBBED, [])
