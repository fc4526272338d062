"""Files that the product can do without. One that cannot be read is set aside, and never written over."""

import zlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar
from zipfile import BadZipFile

from msgspec import DecodeError

from companion.store.faults import StoreFault, faults
from companion.store.files import set_aside, write_whole

T = TypeVar("T")

# What JSON, PNG and zip decoders raise between them.
_SIGNS_OF_DAMAGE = (
    *(OSError, ValueError, LookupError, EOFError, SyntaxError, RuntimeError),
    *(DecodeError, BadZipFile, zlib.error),
)


class Unreadable(Exception):
    """Damaged, or written by a later release."""


@dataclass(frozen=True)
class OptionalFile(Generic[T]):
    folder: Path  # The data folder.
    name: str
    decode: Callable[[bytes], T]

    @property
    def path(self) -> Path:
        return self.folder / self.name

    def peek(self) -> T | None:
        """Changes nothing."""
        try:
            return self.decode(self.path.read_bytes())
        except FileNotFoundError:
            return None
        except _SIGNS_OF_DAMAGE as error:
            raise Unreadable from error

    def read(self) -> T | None:
        try:
            return self.peek()
        except Unreadable:
            with suppress(StoreFault):  # The next write tries again.
                self._set_aside()
            raise

    def write(self, content: bytes | None) -> None:
        """None removes the file."""
        try:
            self.peek()
        except Unreadable:
            self._set_aside()
        with faults():
            if content is None:
                self.path.unlink(missing_ok=True)
            else:
                self.path.parent.mkdir(mode=0o700, exist_ok=True)
                write_whole(self.path, content)

    def _set_aside(self) -> None:
        with faults():
            self.path.rename(set_aside(self.folder) / self.path.name)
