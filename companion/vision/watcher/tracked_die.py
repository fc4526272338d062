"""What is known of one die on the table. Times are in the frames' seconds."""

from collections import Counter
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from itertools import count
from math import dist, inf

from companion.vision.reader.reading import Die, Face
from companion.vision.watcher.motion import Plane

SAME_DEGREES = 8
SAME_PLACE_EDGES = 0.5
READING_SECONDS = 1.5  # For which a doubtful die is read again.


class Stage(Enum):
    NEW = auto()
    ASKED_ABOUT = auto()  # Part of a throw that may yet be mended.
    OLD = auto()


@dataclass(frozen=True)
class Arrival:
    bare_at: float  # When its place was last seen without it.
    came_at: float
    rolled: bool  # To its place, with no arm over that.
    tumbled: bool  # Something moved by itself close by, at least.
    was_there: bool  # In the first reading of the table.

    def __str__(self) -> str:
        how = "rolled in the open" if self.rolled else "tumbled" if self.tumbled else "came unseen"
        return f"is new: it {how}, to a place that was bare {self.came_at - self.bare_at:.2f} s ago"


@dataclass(eq=False)
class TrackedDie:
    face: Face  # As it landed. A knock does not change it.
    die: Die  # As it lies now.
    patch: Plane
    arrival: Arrival
    readings: list[Die | None]
    stage: Stage = Stage.NEW
    number: int = field(default_factory=count().__next__)  # A later die has a higher one.
    lost_at: float = inf  # When it was last seen, if it is not now.
    gone_at: float = inf  # When its place was first seen without it.
    missed_at: float = inf  # The same with no arm in view.
    may_reappear: bool = True  # If not, one that looks the same in its place is another.
    was_held: bool = False

    @property
    def is_in_view(self) -> bool:
        return self.lost_at == inf

    @property
    def is_gone(self) -> bool:
        return self.gone_at < inf

    @property
    def is_sure(self) -> bool:
        """The last two readings are sure of a face that most readings agree on."""
        agreeing = [bool(each and look_alike(each, self.die)) for each in self.readings]
        last_two = [each for each in self.readings[-2:] if each and not (each.doubtful or each.leaning)]
        return len(last_two) == 2 and all(agreeing[-2:]) and 2 * sum(agreeing) > len(agreeing)

    def is_at(self, other: "TrackedDie") -> bool:
        """A die that was taken for new while its own record was lost is tracked twice."""
        return self.is_in_view and other.is_in_view and edges_apart(self.die, other.die) < SAME_PLACE_EDGES

    def lies_at(self, x: float, y: float) -> None:
        self.die, self.was_held = replace(self.die, x=x, y=y), False
        self.lost_at = self.gone_at = self.missed_at = inf

    def needs_reading(self, seconds: float) -> bool:
        return not self.is_sure and seconds - self.arrival.came_at < READING_SECONDS

    def note(self, reading: Die | None) -> None:
        self.readings.append(reading)
        read = [each for each in reversed(self.readings) if each]
        ((self.face, _),) = Counter(each.face for each in read).most_common(1)
        self.die = next(each for each in read if each.face == self.face)


def edges_apart(die: Die, other: Die) -> float:
    return dist((die.x, die.y), (other.x, other.y)) / die.size


def look_alike(die: Die, other: Die) -> bool:
    """A lone dot is read as a 1 unless a letter lies beside it."""
    return die.face == other.face or {die.face, other.face} == {1, "."}


def lies_as(die: Die, other: Die) -> bool:
    """With the same face up, and turned the same way."""
    return look_alike(die, other) and abs((die.degrees - other.degrees + 45) % 90 - 45) < SAME_DEGREES
