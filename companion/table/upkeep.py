"""Backs the games up in the background, and mends the store if that shows it to be damaged."""

import logging
import threading
import time
from contextlib import closing
from math import inf

from companion.store.backups import back_up, spare_for
from companion.store.database import check
from companion.store.faults import Damaged, StoreFault
from companion.store.store import Store
from companion.table.live import LiveTable

BACKUP_SECONDS = 300
REST_FOR_EACH_SECOND = 100  # A large database is copied less often, to spare the card.
LAST_BACKUP_SECONDS = 3  # What the backup on closing may take.

log = logging.getLogger(__name__)


class Upkeep:
    def __init__(self, table: LiveTable) -> None:
        self._table, self._store = table, table.store
        self._backed_up: int | None = None  # The store's count of writes at the last backup.
        self._deadline = inf
        self._thread = threading.Thread(target=self._run, name="upkeep", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._deadline = time.monotonic() + LAST_BACKUP_SECONDS
        self._store.needs_a_look.set()
        self._thread.join()

    def _run(self) -> None:
        while self._deadline == inf:
            started = time.monotonic()
            self._look_after()
            rest = max(BACKUP_SECONDS, REST_FOR_EACH_SECOND * (time.monotonic() - started))
            if self._store.needs_a_look.wait(rest) and self._deadline == inf:
                self._store.needs_a_look.clear()
                self._backed_up = None
        self._look_after()

    def _look_after(self) -> None:
        try:
            try:
                self._back_up()
            except Damaged as damage:
                log.error("The saved games are damaged: %s", damage.message.params["cause"])
                mend(self._table)
        except StoreFault as fault:
            log.warning("No backup was made: %s", fault.__cause__)

    def _back_up(self) -> None:
        if (writes := self._store.writes) != self._backed_up:
            back_up(self._store.folder, self._table.version, lambda: time.monotonic() > self._deadline)
            self._backed_up = writes


def mend(table: LiveTable) -> None:
    """The game on the table is still whole in memory, so it goes on as if nothing had happened."""
    spare = spare_for(table.store.folder)
    with table.lock:
        with closing(Store(spare.folder)) as store:
            number = _carry_over(table, store)
            check(spare.folder)
        table.notices.append(table.store.replace_with(spare))
        if table.match and number:
            table.match.number = number
        table.announce()


def _carry_over(table: LiveTable, store: Store) -> int | None:
    match, (_, number) = table.match, store.live()
    if match is None or match.number != number:
        number = store.start(table.version, match.record if match else None)
    if match and number:
        store.save(table.version, number, match.record, 0, match.moves)
    return number
