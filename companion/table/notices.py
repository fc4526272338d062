"""What the players must be told. A notice stays, across restarts, until a screen that showed it closes it."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from msgspec import json

from companion.messages import Message
from companion.store.faults import StoreFault
from companion.store.notices import Unread, notices_file
from companion.store.optional_files import Unreadable
from companion.table.updates import Updates


class Notices:
    def __init__(self, folder: Path, updates: Updates) -> None:
        self._file, self._updates, self._lock = notices_file(folder), updates, threading.Lock()
        self._unread = Unread(1)
        with suppress(Unreadable):
            self._unread = self._file.read() or self._unread

    @property
    def unread(self) -> list[Message]:
        return self._unread.notices

    def add(self, *notices: Message) -> None:
        with self._changing() as unread:
            unread.notices = unread.notices + [each for each in notices if each not in unread.notices]

    def withdraw(self, notice: Message) -> None:
        with self._changing() as unread:
            unread.notices = [each for each in unread.notices if each != notice]

    def show_on(self, screen: str) -> list[Message]:
        """The unread notices. Notes the first batch sent to a screen, since its dialog shows only those."""
        with self._changing() as unread:
            if unread.notices:
                unread.showing.setdefault(screen, unread.notices)
            return unread.notices

    def dismiss(self, screen: str) -> None:
        with self._changing() as unread:
            shown = unread.showing.pop(screen, [])
            unread.notices = [each for each in unread.notices if each not in shown]

    @contextmanager
    def _changing(self) -> Iterator[Unread]:
        with self._lock:
            before = json.encode(self._unread)
            yield self._unread
            if (after := json.encode(self._unread)) != before:
                with suppress(StoreFault):  # They are still shown.
                    self._file.write(after)
                self._updates.announce()
