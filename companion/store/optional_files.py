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
from companion.store.files import make_folder, remove, set_aside, write_whole

T = TypeVar("T")

# What JSON, PNG and zip decoders raise between them.
_SIGNS_OF_DAMAGE = (
    *(OSError, ValueError, LookupError, EOFError, SyntaxError, RuntimeError),
    *(DecodeError, BadZipFile, zlib.error),
)


class Unreadable(Exception):
    """The file is damaged, or was written by a later release."""


@dataclass(frozen=True)
class OptionalFile(Generic[T]):
    folder: Path  # The data folder.
    name: str
    decode: Callable[[bytes], T]

    @property
    def path(self) -> Path:
        return self.folder / self.name

    def peek(self) -> T | None:
        """The decoded content, or None if the file is missing. An unreadable file is left in place."""
        try:
            return self.decode(self.path.read_bytes())
        except FileNotFoundError:
            return None
        except _SIGNS_OF_DAMAGE as error:
            raise Unreadable from error

    def content_if_whole(self) -> bytes | None:
        with suppress(*_SIGNS_OF_DAMAGE):
            self.decode(content := self.path.read_bytes())
            return content
        return None

    def read(self) -> T | None:
        try:
            return self.peek()
        except Unreadable:
            with suppress(StoreFault):  # The next write tries again.
                self._set_aside()
            raise

    def write(self, content: bytes | None) -> None:
        """Writes the file, or removes it if the content is None. An unreadable one is first set aside."""
        try:
            self.peek()
        except Unreadable:
            self._set_aside()
        with faults():
            if content is None:
                remove(self.path)
            else:
                make_folder(self.path.parent)
                write_whole(self.path, content)

    def _set_aside(self) -> None:
        with faults():
            set_aside(self.folder, self.path)
