"""What the watcher is told of the game and the table, as plain data."""

from collections.abc import Mapping, Sequence

from msgspec import Struct, structs

from companion.vision.tray.geometry import Spot
from companion.vision.watcher.evidence import Arm

PACE = 0.3  # The weight of the latest throw in a habit's moving average.

Faces = tuple[int, ...]


class Habits(Struct, frozen=True):
    """How this table has played lately."""

    unseen: float = 0.5  # The share of throws that were not seen to roll.
    slow: float = 0.2  # The share that lay long under a hand or a cup, as dice that are set down do.
    set_down: float = 0.2  # The share of throws before which dice were set down, and not thrown.
    kept_away: float = 0.25  # The share of keeps that were taken out of the picture.

    def after(self, **seen: float) -> "Habits":
        """These habits, moved a little toward what was seen of a throw that counted."""
        moved = {name: (1 - PACE) * getattr(self, name) + PACE * value for name, value in seen.items()}
        return structs.replace(self, **moved)


class Hand(Struct, frozen=True):
    """Dice from which a player may keep some, and throw the others."""

    showing: Faces
    keeps: Mapping[Faces, int]  # Each legal keep, and how many dice are then thrown.
    aside: Faces = ()  # Those that were kept before.
    turns: Sequence[tuple[int, int]] = ()  # Faces that may be turned by hand, and to what.


class Wanted(Struct, frozen=True):
    """The throw that the game waits for. With neither a count nor a hand, any number of dice will do."""

    count: int | None = None  # How many dice are thrown, if none are kept.
    hand: Hand | None = None
    letters: bool | None = None  # Whether they are letter dice, if that is known.
    uncovering: bool = False  # The dice have been thrown in secret, and are now to be shown.
    stop: Spot | None = None  # A die that is placed here is no throw.
    arms: Sequence[Arm] = ()  # Of those who may throw now, if all of them have been seen to.
    other_arms: Sequence[Arm] = ()  # Of those who may not.
    habits: Habits = Habits()
    typed: int = 0  # Dice that were typed, and have yet to show.

    @property
    def counts(self) -> set[int]:
        return {*(self.hand.keeps.values() if self.hand else ()), self.count or 0} - {0}


ANY_THROW = Wanted()
