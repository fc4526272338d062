"""What the watcher reports."""

from enum import Enum, auto

from msgspec import Struct

from companion.vision.reader.reading import Face, Reading
from companion.vision.watcher.evidence import Arm

SURE = 0.9  # From this belief up a throw is played, and below it the players are asked.


class Fate(Struct, frozen=True):
    """What has become of a die that lay there before a throw."""

    face: Face  # As it landed. A knock does not change it.
    shown: Face
    left_at: float | None = None  # When it was last seen, if it is not now.
    is_hidden: bool = False  # Its place is under an arm, so it may still lie there.
    was_seen_gone: bool = False  # Before the throw landed.


class Throw(Struct, frozen=True):
    """Dice that were thrown, or may have been. Later evidence brings a new report with the same number."""

    number: int
    reading: Reading  # It is sure only if nothing about the throw is in doubt.
    chance: float = 1  # That these dice were thrown, and no others.
    chance_of_none: float = 0  # That no die was thrown.
    rival: "Throw | None" = None  # The next likeliest.
    fates: tuple[Fate, ...] = ()  # The latest dice first.
    is_whole: bool = True  # They are as many as the game may want.
    is_legible: bool = True  # No face is in doubt, and nothing unreadable came with them.
    arm: Arm | None = None
    rolled_ago: float | None = None  # In seconds, if they were seen to roll.
    was_slow: bool = False  # None was seen to roll, and their places were long covered before they showed.
    was_missed: bool = False  # They came while no frames did.
    was_there: bool = False  # They lay there when the watching began.

    @property
    def is_plain(self) -> bool:
        return self.chance >= SURE

    @property
    def is_unlikely(self) -> bool:
        return self.chance_of_none > 0.5

    @property
    def is_ruled_out(self) -> bool:
        return self.chance_of_none >= SURE


class Sign(Enum):
    """Something that is no throw, and that the players may need to hear of."""

    ON_THE_SPOT = auto()
    TURNED = auto()
    UNREAD = auto()  # Something landed that is not read as a die.
