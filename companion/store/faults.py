"""Turns errors into refusals that tell a full, read-only or failing disk from a damaged database."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from msgspec import DecodeError

from companion.messages import Refusal, msg

_SIGNS_OF_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR", "SQLITE_IOERR_READ")
_FULL = ("SQLITE_FULL", "SQLITE_IOERR_SHMSIZE", "ENOSPC", "EDQUOT")
_READ_ONLY = ("SQLITE_READONLY", "EROFS", "EACCES", "EPERM")


class StoreFault(Refusal):
    """The disk could not be read or written. Nothing has changed."""


class Damaged(StoreFault):
    def __init__(self, cause: str) -> None:
        super().__init__(msg("The saved games are damaged ({cause}).", cause=cause))


@contextmanager
def faults() -> Iterator[None]:
    try:
        yield
    except (DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Damaged(str(error)) from error
    except sqlite3.OperationalError as error:
        # Python's own complaint about text that is not UTF-8 has no name.
        raise _fault(getattr(error, "sqlite_errorname", "SQLITE_CORRUPT"), str(error)) from error
    except sqlite3.DatabaseError as error:
        raise _fault(getattr(error, "sqlite_errorname", ""), str(error)) from error
    except OSError as error:
        raise _fault(errno.errorcode.get(error.errno or 0, ""), str(error)) from error


def _fault(name: str, cause: str) -> StoreFault:
    if name.startswith(_SIGNS_OF_DAMAGE):
        return Damaged(cause[:80])
    if name.startswith(_FULL):
        return StoreFault(msg("The disk is full, so nothing can be saved. Make room on it, and try again."))
    if name.startswith(_READ_ONLY):
        return StoreFault(msg("The disk or the data folder is read-only, so nothing can be saved."))
    return StoreFault(msg("The disk may be full, read-only or failing ({cause}).", cause=cause))
