"""What the watcher is told of the game, which is as little as will do."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from companion.vision.tray.geometry import Spot
from companion.vision.watcher.tracking import TrackedDie


@dataclass(frozen=True)
class Wanted:
    count: int | None = None
    letters: bool | None = None  # As the reader takes it.
    uncovering: bool = False  # The dice have been thrown in secret, and are now to be shown.
    mending: bool = False  # A throw that was reported as not sure may be put right by throwing part of it.
    stop: Spot | None = None  # A die that is placed here is no throw.
    # Where players choose how many to throw: the count, from the dice that they have left lying.
    count_beside: Callable[[Sequence[TrackedDie]], int] | None = None

    def count_given(self, lying: Sequence[TrackedDie]) -> int | None:
        return self.count_beside(lying) if self.count_beside else self.count


ANY_THROW = Wanted()
