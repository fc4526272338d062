"""What the watcher is told of the game, which is as little as will do."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from companion.vision.reader.reading import Face
from companion.vision.tray.geometry import Spot

Lying = Mapping[int, Face]  # What dice show, by the numbers under which they are tracked.


@dataclass(frozen=True)
class Wanted:
    count: int | None = None
    letters: bool | None = None  # As the reader takes it.
    uncovering: bool = False  # The dice have been thrown in secret, and are now to be shown.
    mending: bool = False  # A throw that was reported as not sure may be put right by throwing part of it.
    stop: Spot | None = None  # A die that is placed here is no throw.
    # Where players choose how many to throw: the count, from the dice that they have left lying.
    count_beside: Callable[[Lying], int] | None = None
    is_a_guess: bool = False  # That count rests on dice that are not in sight, so more may come.

    def count_given(self, lying: Lying) -> int | None:
        return self.count_beside(lying) if self.count_beside else self.count


ANY_THROW = Wanted()
