"""Landings to throws: dice that come one after another are gathered until there are enough."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from companion.vision.reader.reading import Die, Picture, Reading
from companion.vision.watcher.rests import Landing
from companion.vision.watcher.tracking import LastSeen, TrackedDie, look_alike
from companion.vision.watcher.wanted import Wanted

WAIT_FOR_THE_REST = 2.0  # Seconds.


@dataclass(frozen=True)
class Throw:
    """Only the dice thrown. `frame` counts the frames seen before the one that decided it."""

    frame: int
    reading: Reading
    picture: Picture
    is_plain: bool = True  # These are the dice that were thrown, whatever they show.
    is_legible: bool = True  # It is sure, or would be with the right number of dice.


class Gathering:
    """The dice that have been thrown and not yet counted."""

    def __init__(self) -> None:
        self._landed: dict[int, Die] = {}  # By the number of the piece.
        self._guessed: set[int] = set()
        self._latest: Landing | None = None  # Until it is reported.

    @property
    def awaits_more(self) -> bool:
        return self._latest is not None

    def among(self, pieces: Sequence[TrackedDie]) -> list[TrackedDie]:
        return [piece for piece in pieces if piece.number in self._landed]

    def add(self, landing: Landing, lying: Sequence[TrackedDie], wanted: Wanted) -> None:
        """A die that was taken up again has left the throw, and a whole new throw replaces it."""
        count = wanted.count_given(lying) or len(landing.thrown)
        earlier = [] if len(landing.thrown) == count else self.among(lying)
        self._landed = {
            piece.number: as_read_twice(self._landed[piece.number], piece.die) for piece in earlier
        }
        self._landed |= {piece.number: piece.die for piece in landing.thrown}
        if not landing.is_plain:
            self._guessed |= {piece.number for piece in landing.thrown}
        self._guessed &= self._landed.keys()
        self._latest = landing

    def is_due(self, lying: Sequence[TrackedDie], wanted: Wanted, seconds: float, is_rolling: bool) -> bool:
        if (latest := self._latest) is None:
            return False
        count, landed = wanted.count_given(lying), len(self._landed)
        if count is None or landed == count or latest.hides_a_die:
            return True
        if landed > count and not (wanted.count_beside and latest.look.hand_in_view):
            return True
        is_late = seconds - latest.since >= WAIT_FOR_THE_REST and not is_rolling
        return is_late or self._is_being_collected(lying, were_thrown_together=2 * len(latest.thrown) > count)

    def report(self, frame: int, lying: Sequence[TrackedDie], wanted: Wanted) -> Throw | None:
        """The throw as far as it has come, unless that is already reported."""
        if (latest := self._latest) is None:
            return None
        dice, count = tuple(self._landed.values()), wanted.count_given(lying) or len(self._landed)
        is_legible = latest.is_read and not self._guessed and not any(d.doubtful or d.leaning for d in dice)
        sure = is_legible and len(dice) == count
        self._latest = None
        if sure or len(dice) > count or not wanted.mending:
            self._landed = {}
        return Throw(frame, Reading(dice, sure), latest.look.now.picture, not self._guessed, is_legible)

    def _is_being_collected(self, lying: Sequence[TrackedDie], were_thrown_together: bool) -> bool:
        """An arm that throws dice one by one passes over those that have landed."""
        left = self.among(lying)
        is_reached_for = any(piece.last_seen is LastSeen.IN_HAND for piece in left)
        return len(left) < len(self._landed) or (were_thrown_together and is_reached_for)


def as_read_twice(first: Die, now: Die) -> Die:
    """A die that no longer shows what it landed with is in doubt."""
    return now if look_alike(first, now) else replace(now, doubtful=True)
