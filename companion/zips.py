"""Streams a zip while it is written, and finds files in one that was unpacked and packed again."""

from collections.abc import Iterable, Iterator
from io import BytesIO
from pathlib import PurePosixPath
from zipfile import ZipFile

Member = tuple[str, Iterable[bytes]]  # A name, and the content in pieces.


def streamed(members: Iterable[Member], compression: int) -> Iterator[bytes]:
    """Yields a zip piece by piece. Its files get no date, since a zip cannot hold a Pi's 1970."""
    with ZipFile(pipe := _Pipe(), "w", compression, compresslevel=1) as archive:
        for name, pieces in members:
            with archive.open(name, "w", force_zip64=True) as member:
                for piece in pieces:
                    member.write(piece)
                    yield pipe.drained()
    yield pipe.drained()


def folder_of(name: str, archive: ZipFile) -> str | None:
    """The path before the named file in the zip, or None if the file is missing. Repacking adds a folder."""
    paths = (path for path in archive.namelist() if PurePosixPath(path).name == name)
    return next((path.removesuffix(name) for path in paths), None)


class _Pipe(BytesIO):
    """A buffer that cannot tell its position, so that `ZipFile` never goes back in it."""

    def tell(self) -> int:
        raise OSError

    def drained(self) -> bytes:
        written = self.getvalue()
        self.seek(self.truncate(0))
        return written
