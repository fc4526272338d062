"""Takes a copy of everything while the server runs, and restores one that arrives piece by piece."""

import secrets
import shutil
import threading
from collections.abc import Iterator
from contextlib import closing

from companion.messages import Message, Refusal, msg
from companion.store.copies import check_room, put_in, unpack, zipped
from companion.store.faults import faults
from companion.store.files import make_folder
from companion.store.store import Store
from companion.store.swaps import is_swapping
from companion.table.backups import Backups
from companion.table.camera.profiles import Profiles
from companion.table.game.characters import Characters
from companion.table.game.live import LiveTable
from companion.table.learning.learning import Learning
from companion.table.notices import Notices


class Copies:
    def __init__(
        self,
        table: LiveTable,
        backups: Backups,
        profiles: Profiles,
        learning: Learning,
        characters: Characters,
        notices: Notices,
    ) -> None:
        self._table, self._backups, self._notices = table, backups, notices
        self._profiles, self._learning, self._characters = profiles, learning, characters
        self._folder = table.store.folder
        self._workspace = self._folder / "arriving"
        self._zip, self._unpacked = self._workspace / "copy.zip", self._workspace / "unpacked"
        self._lock = threading.Lock()
        self._clear()

    def take(self) -> Iterator[bytes]:
        return zipped(self._folder, self._backups.fresh())

    def begin(self, size: int) -> str:
        """Begins an upload, in place of any other, and returns the ticket that its pieces must carry."""
        with self._lock, faults():
            self._clear()
            check_room(self._folder, size)
            make_folder(self._workspace)
            self._zip.touch()
            self._ticket = secrets.token_hex(8)
            return self._ticket

    def add(self, ticket: str, at: int, piece: bytes) -> None:
        """Writes a piece at its offset. It may come twice, if the response was lost."""
        with self._lock, faults():
            self._check(ticket, at)
            check_room(self._folder, len(piece))
            with self._zip.open("r+b") as file:
                file.seek(at)
                file.write(piece)

    def restore(self, ticket: str) -> Message:
        """Restores the uploaded copy and returns a notice. Play goes on until the copy has been checked."""
        with self._lock:
            self._check(ticket)
            try:
                unpack(self._zip, self._unpacked)
                return self._put_in()
            finally:
                self._clear()

    def _put_in(self) -> Message:
        told = len(self._table.notices)
        with self._backups.lock, self._learning.reloading(), self._table.reloading() as version:
            with closing(Store(self._unpacked)) as restored:
                restored.raise_version_to(max(version, restored.live()[0] + 1))
            with self._table.store.closed():
                notice = put_in(self._folder, self._unpacked)
            self._characters.reload()
            self._profiles.reload()
        self._table.store.backup_due.set()  # The restored games have no backup yet.
        self._notices.add(*self._table.notices[told:])
        return notice

    def _check(self, ticket: str, at: int = 0) -> None:
        if not (self._ticket and ticket == self._ticket and 0 <= at <= self._zip.stat().st_size):
            raise Refusal(msg("The sending was interrupted. Nothing has changed. Choose the file again."))

    def _clear(self) -> None:
        self._ticket = ""
        if not is_swapping(self._folder):  # The next start needs the files to finish a swap.
            shutil.rmtree(self._workspace, ignore_errors=True)
