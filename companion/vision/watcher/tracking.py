"""A die that is followed from rest to rest."""

from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import count
from math import dist

from companion.vision.reader.reading import Die, Face

# How far a die may go without being thrown, in its own edges.
NUDGE = 0.6
JOLT = 2.0
STRIKE = 3.5


class LastSeen(Enum):
    """What was going on when a die was last in its place, which tells what can have moved it."""

    AT_REST = auto()
    AMID_MOTION = auto()
    IN_HAND = auto()


@dataclass(frozen=True)
class TrackedDie:
    face: Face  # As it landed. A knock does not change it.
    die: Die  # As it lies now.
    last_seen: LastSeen = LastSeen.AT_REST
    number: int = field(default_factory=count().__next__)  # A later die has a higher one.


def edges_apart(die: Die, other: Die) -> float:
    return dist((die.x, die.y), (other.x, other.y)) / die.size


def is_near(die: Die, other: Die) -> bool:
    return edges_apart(die, other) < NUDGE


def look_alike(die: Die, other: Die) -> bool:
    """A lone dot is read as a 1 unless a letter lies beside it."""
    return die.face == other.face or {die.face, other.face} == {1, "."}
