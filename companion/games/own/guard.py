"""Runs a family's own code, and turns its errors and endless loops into refusals that name the line."""

import sys
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import FrameType
from typing import Any

import companion
from companion.messages import Message, Refusal, msg

MOST_SECONDS = 2
LONGEST_CAUSE = 200
_PRODUCT = str(Path(companion.__file__).parent)


class BrokenGame(Refusal):
    """A fault in one of the files of an own game."""


class Overdue(BaseException):
    """The code has run for too long. An `except Exception` in it does not catch this."""


def fault_at(path: Path, line: int | None, cause: Message | str) -> BrokenGame:
    if line is None:
        return BrokenGame(msg("{file}: {cause}", file=path.name, cause=cause))
    return BrokenGame(msg("{file}, line {line}: {cause}", file=path.name, line=line, cause=cause))


@contextmanager
def guarded(path: Path, line: int, seconds: float = MOST_SECONDS) -> Iterator[None]:
    """Raises `BrokenGame` if the block fails or overruns. `line` is blamed if no line of the file is."""
    deadline, tracer_before, ours = time.monotonic() + seconds, sys.gettrace(), (str(path), _PRODUCT)

    # A thread cannot be stopped from outside, but its tracer can raise. In a library that could leave a lock.
    def trace(frame: FrameType, event: str, _: object) -> Any:
        if event == "line" and time.monotonic() > deadline:
            raise Overdue
        return trace if frame.f_code.co_filename.startswith(ours) else None

    try:
        sys.settrace(trace)
        try:
            yield
        finally:
            sys.settrace(tracer_before)
    except (Exception, SystemExit, Overdue) as error:
        raise fault_at(path, _line_in(path, error) or line, _cause_of(error, seconds)) from None


def _line_in(path: Path, error: BaseException) -> int | None:
    if isinstance(error, SyntaxError) and error.filename == str(path):
        return error.lineno
    frames = traceback.walk_tb(error.__traceback__)
    lines = [line for frame, line in frames if frame.f_code.co_filename == str(path)]
    return lines[-1] if lines else None


def _cause_of(error: BaseException, seconds: float) -> Message | str:
    if isinstance(error, Overdue):
        return msg("This has run for over {seconds} seconds. Does a loop never end?", seconds=seconds)
    if isinstance(error, Refusal):
        return error.message
    details = error.msg if isinstance(error, SyntaxError) else str(error)
    return f"{type(error).__name__}: {details}".removesuffix(": ")[:LONGEST_CAUSE]
