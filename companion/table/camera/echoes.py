"""Keeps a throw that is both typed and seen from counting twice."""

from collections.abc import Callable, Iterable
from math import inf

from companion.referee.moves import Move, Roll
from companion.vision.watcher.throws import Throw
from companion.vision.watcher.watcher import GAP_SECONDS

TYPING_SECONDS = 6
BACKLOG_SECONDS = 2  # After an outage, in which frames may be old ones that were held up.


class Echoes:
    """Its clock is the frames' while they come, and goes on by the real one when they do not."""

    def __init__(self, real_seconds: Callable[[], float]) -> None:
        self._real_seconds = real_seconds
        self._counted, self._frame_at, self._real_at = 0.0, -inf, real_seconds()
        self._resumed_at = -inf
        self._typed_meanwhile: list[Roll] = []
        self._last_counted: tuple[Move, int, float] | None = None

    @property
    def now(self) -> float:
        silence = self._real_seconds() - self._real_at
        return self._counted + (silence if silence > GAP_SECONDS else 0)

    def note_frame(self, seconds: float) -> None:
        step = seconds - self._frame_at
        is_steady = 0 <= step <= GAP_SECONDS
        was_silent = self.now > self._counted
        self._counted = self._counted + step if is_steady and not was_silent else self.now
        self._frame_at, self._real_at = seconds, self._real_seconds()
        if was_silent or (not is_steady and step < inf):
            self._resumed_at, self._typed_meanwhile = self.now, []

    def note_typed(self, roll: Roll) -> bool:
        """Whether it was typed during an outage that the last frame has ended."""
        if during_an_outage := self._counted == self._resumed_at:
            self._typed_meanwhile.append(roll)
        return during_an_outage

    def note_counted(self, move: Move, version: int) -> None:
        self._last_counted = move, version, self.now

    def take_typed_echo(self, typed: Move, version: int) -> bool:
        """True just once for each throw that the camera has counted."""
        match self._last_counted, typed:
            case (Roll() as roll, counted_version, seconds), Roll():
                is_recent = counted_version == version and self.now - seconds < TYPING_SECONDS
                if is_recent and are_alike(roll.faces, typed.faces):
                    self._last_counted = None
                    return True
        return False

    def take_seen_echo(self, throw: Throw) -> bool:
        """Whether it was typed during an outage."""
        may_be_old = throw.was_missed or self.now - self._resumed_at < BACKLOG_SECONDS
        for roll in self._typed_meanwhile if may_be_old else ():
            if are_alike(roll.faces, throw.reading.faces):
                self._typed_meanwhile.remove(roll)
                return True
        return False


def are_alike(faces: Iterable[int | str], others: Iterable[int | str]) -> bool:
    return sorted(Roll(tuple(others)).dice) == sorted(Roll(tuple(faces)).dice)
