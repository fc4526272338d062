"""What the tracker has seen of the table. It holds no picture, so it can be saved and weighed again.

Times are in the frames' seconds, and distances in edges of a die.
"""

from enum import StrEnum
from math import dist, inf

from msgspec import Struct

from companion.vision.reader.reading import Die, Face

SAME_DEGREES = 8

Colour = tuple[int, int, int]  # In tones, above the table's.


class State(StrEnum):
    READY = "ready"
    HAND = "hand"
    ROLLING = "rolling"
    READING = "reading"


class Arm(Struct, frozen=True):
    side: float  # Where its elbow is, in degrees clockwise from the picture's right.
    hand: Colour
    sleeve: Colour


class Arrival(Struct, frozen=True):
    """How a die came to its place."""

    bare_at: float  # When the place was last seen without it.
    came_at: float  # When it was first read there.
    rolled_at: float = -inf  # When something last moved by itself close by.
    run_up: float = 0  # The area of that motion, in dice.
    in_the_open: bool = False  # Not even an arm's shadow fell on the place meanwhile.
    clearance: float = 0  # From the nearest that an arm came meanwhile.
    arm: Arm | None = None
    was_there: bool = False  # At the start, or overlooked since.
    was_missed: bool = False  # It came while no frames did.

    @property
    def has_rolled(self) -> bool:
        """Whether a die's worth of motion led to the place. Fingers give off less than that."""
        return self.in_the_open or self.run_up > 1

    def __str__(self) -> str:
        if self.was_there:
            return "it lay there already"
        how = f"after {self.run_up:g} dice of motion and {self.clearance:g} edges clear of any arm"
        return f"its place was bare {self.came_at - self.bare_at:.2f} s ago, and it came {how}"


class Track(Struct, frozen=True):
    """One die in one place. A die that moves begins another track."""

    number: int  # A later track has a higher one.
    die: Die
    arrival: Arrival
    readings: int = 1
    is_sure: bool = False
    lost_at: float = inf  # When it was last seen, if it is not now.
    gone_at: float = inf  # When its place was first seen without it.
    was_held: bool = False  # An arm reached it after it was last seen.

    @property
    def is_in_view(self) -> bool:
        return self.lost_at == inf

    @property
    def is_in_doubt(self) -> bool:
        """Whether the die's face is in doubt. A slow processor may have had time for just one reading."""
        return self.die.doubtful if self.readings == 1 else not (self.is_sure or self.die.leaning)

    @property
    def is_gone(self) -> bool:
        return self.gone_at < inf


class Evidence(Struct, frozen=True):
    """What is known of the table in one frame."""

    seconds: float
    tracks: tuple[Track, ...] = ()
    state: State = State.READY
    is_calm: bool = True  # Nothing moves, and no arm is in view.
    is_rolling: bool = False  # One more die may be on its way.
    has_a_stray: bool = False  # Something like a die has rolled in, and is not read as one.
    has_given_up: bool = False  # On reading that stray, in this frame.
    is_from_above: bool = False  # The camera is known to be overhead.


def edges_apart(die: Die, other: Die) -> float:
    return dist((die.x, die.y), (other.x, other.y)) / die.size


def degrees_apart(side: float, other: float) -> float:
    return abs((side - other + 180) % 360 - 180)


def degrees_turned(die: Die, other: Die) -> float:
    return abs((die.degrees - other.degrees + 45) % 90 - 45)


def may_show(die: Die, face: Face) -> bool:
    """Whether this face fits what was seen of a die. A lone dot is read as a 1 unless a letter is near."""
    return any(each == face or {each, face} == {1, "."} for each in die.possible_faces)


def look_alike(die: Die, other: Die) -> bool:
    """Whether two dice may show the same face."""
    return any(may_show(die, face) for face in other.possible_faces)


def lies_as(die: Die, other: Die) -> bool:
    """Whether two dice show the same face, turned the same way."""
    return look_alike(die, other) and degrees_turned(die, other) < SAME_DEGREES
