"""Which broker is told of the table, if any, and how that goes."""

import threading

from msgspec import json

from companion.messages import Message, Refusal, msg
from companion.store.broker import Broker, broker_file
from companion.store.optional_files import Unreadable
from companion.table.game.characters import Characters
from companion.table.game.live import LiveTable
from companion.table.game.moments import moments_of
from companion.table.game.snapshot import Change, Snapshot
from companion.table.lamps.connection import SILENT, TROUBLES
from companion.table.lamps.publisher import Publisher
from companion.table.lamps.topics import state_of
from companion.table.notices import Notices


class Lamps:
    """A broker that is `given` on the command line takes the place of the one that a keeper has chosen."""

    def __init__(
        self, table: LiveTable, characters: Characters, notices: Notices, given: Broker | None
    ) -> None:
        self._table, self._characters, self._notices = table, characters, notices
        self._file, self.is_given = broker_file(table.store.folder), given is not None
        self._choosing, self._telling = threading.Lock(), threading.Lock()
        self._publisher: Publisher | None = None
        self.trouble: Message | None = None
        self.is_connected, self._failures = False, 0
        self._begin(given or self._chosen())
        table.subscribe(self._tell)

    @property
    def broker(self) -> Broker | None:
        publisher = self._publisher
        return publisher.broker if publisher else None

    def choose(self, broker: Broker | None) -> None:
        """Saves the choice and acts on it. A broker that is left keeps nothing of the table."""
        if self.is_given:
            raise Refusal(msg("The broker was given with --mqtt, and cannot be changed here."))
        with self._choosing:
            self._file.write(json.encode(broker) if broker else None)
            if old := self._publisher:
                self._publisher = None
                old.close(clears_up=not broker or broker.address != old.broker.address)
            self._begin(broker)

    def close(self) -> None:
        if publisher := self._publisher:
            self._publisher = None
            publisher.close()

    def _chosen(self) -> Broker | None:
        try:
            return self._file.read()
        except Unreadable:
            self._notices.add(msg("The lamps’ settings were damaged. A keeper must enter the broker again."))
            return None

    def _begin(self, broker: Broker | None) -> None:
        self._forget_the_trouble()
        if broker:
            with self._telling:  # So that no change comes between reading the table and telling of it.
                self._publisher = Publisher(broker, self._note)
                self._publisher.tell(state_of(self._table.now, self._characters))
            self._publisher.start()

    def _tell(self, change: Change, now: Snapshot) -> None:
        with self._telling:
            if (publisher := self._publisher) and change is not Change.ASIDE:
                moments = [json.encode(moment.public()) for moment in moments_of(now)]
                publisher.tell(state_of(now, self._characters), moments)

    def _note(self, publisher: Publisher, trouble: Message | None) -> None:
        if publisher is not self._publisher:
            return
        if trouble != self.trouble:
            self._forget_the_trouble()
        self.is_connected, self.trouble = trouble is None, trouble
        self._failures += bool(trouble)
        # One silence may be a broker that restarts, which is not worth interrupting the game for.
        if trouble and self._failures == (2 if trouble == SILENT else 1):
            self._notices.add(trouble)

    def _forget_the_trouble(self) -> None:
        self.is_connected, self.trouble, self._failures = False, None, 0
        for notice in TROUBLES:
            self._notices.withdraw(notice)
