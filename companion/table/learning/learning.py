"""The reader in use, which learns each crop as soon as it is kept. Only the crops are saved."""

import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from companion.messages import msg, nmsg
from companion.store.crops import CropStore, retire_networks
from companion.store.faults import StoreFault
from companion.table.notices import Notices
from companion.vision.crops import Crop, named_face
from companion.vision.reader.network import Model
from companion.vision.reader.reader import Reader
from companion.vision.reader.taught import NamedFace, Taught

LEARNT_ANEW = msg("The reader has been updated, and has learnt your dice again.")
TO_BE_TAUGHT_ANEW = msg("The reader has been updated, and has to be taught your dice again.")


class Learning:
    def __init__(self, folder: Path, notices: Notices) -> None:
        self.crops, self.model = CropStore(folder), Model.load()
        self.reader = Reader(self.model)  # Always the same one, or the watcher would start anew in mid-game.
        self._notices, self._lock = notices, threading.Lock()
        self._faces: dict[str, NamedFace] = {}
        self._learn()
        with suppress(StoreFault):  # The next start tries again.
            if retire_networks(folder):
                notices.add(LEARNT_ANEW if self._faces else TO_BE_TAUGHT_ANEW)

    def add(self, crops: Iterable[Crop]) -> list[str]:
        """Saves and learns the crops, and returns their file names."""
        with self._changing():
            return self.crops.add(crops)

    def remove(self, names: Iterable[str]) -> None:
        with self._changing():
            self.crops.remove(names)

    @contextmanager
    def reloading(self) -> Iterator[None]:
        """Blocks learning while the crop files are replaced, and learns the new ones afterwards."""
        with self._changing(), self.crops.reloading():
            self._faces = {}
            yield

    @contextmanager
    def _changing(self) -> Iterator[None]:
        with self._lock:
            try:
                yield
            finally:
                self._learn()

    def _learn(self) -> None:
        names = self.crops.names()
        new, damaged = self.crops.read(name for name in names if name not in self._faces)
        known = self._faces | {name: named_face(crop, self.model) for name, crop in new.items()}
        self._faces = {name: known[name] for name in names if name in known}
        self.reader.taught = Taught(list(self._faces.values()))
        if damaged:
            self._notices.add(
                nmsg("{n} damaged picture was set aside.", "{n} damaged pictures were set aside.", damaged)
            )
