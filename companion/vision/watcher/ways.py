"""The way from where a die is missing to where a new one lies, and what speaks for their being one die."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import product

from companion.vision.watcher.tracked_die import TrackedDie, edges_apart, lies_as, look_alike

# How far a die may go without being thrown.
JITTER_EDGES = 0.08  # Between two readings of a die that lies still.
NUDGE_EDGES = 0.6
JOLT_EDGES = 2.0
STRIKE_EDGES = 3.5

QUICKEST_THROW_SECONDS = 0.7  # From when a hand covers a die until that lies still again.
UNSEEN_SECONDS = 1.0  # A kept die is seldom hidden for longer before it is struck.
SETTLING_SECONDS = 0.4  # From when a die is uncovered until it has been read.
# For how long a die is in neither place.
NUDGING_SECONDS = 0.2
CARRYING_SECONDS = 0.5
SHAKING_SECONDS = 1.2


@dataclass(frozen=True)
class Way:
    old: TrackedDie
    new: TrackedDie

    @property
    def edges(self) -> float:
        return edges_apart(self.new.die, self.old.die)

    @property
    def seconds_away(self) -> float:
        """For which both places were seen to be bare."""
        return self.new.arrival.bare_at - self.old.gone_at

    @property
    def seconds_unseen(self) -> float:
        """From when it last lay still in the old place, until it did in the new one."""
        return self.new.arrival.came_at - self.old.lost_at

    def keeps_the_face(self) -> bool:
        return look_alike(self.new.die, self.old.die)

    def keeps_the_turn(self) -> bool:
        return lies_as(self.new.die, self.old.die)

    def is_quick(self) -> bool:
        return self.seconds_unseen < QUICKEST_THROW_SECONDS

    def is_long(self) -> bool:
        """So long that the die has been in a cup or a fist."""
        return self.seconds_away > SHAKING_SECONDS

    def has_come_back(self) -> bool:
        """To a table on which it was plainly not."""
        came = self.new.arrival
        return (came.came_at if came.tumbled else came.bare_at) - self.old.missed_at > NUDGING_SECONDS

    def goes_nowhere(self) -> bool:
        return self.edges < JITTER_EDGES

    def stays_in_place(self) -> bool:
        return self.edges < NUDGE_EDGES

    def needed_no_hand(self) -> bool:
        left_by = min(self.old.missed_at, self.old.lost_at + CARRYING_SECONDS)
        return not self.old.was_held and self.new.arrival.bare_at < left_by

    def is_a_nudge(self) -> bool:
        longest = NUDGING_SECONDS if self.new.arrival.rolled else CARRYING_SECONDS
        has_left = (
            self.new.arrival.came_at - self.old.gone_at > CARRYING_SECONDS and not self.keeps_the_turn()
        )
        return (
            not has_left
            and self.keeps_the_face()
            and self.stays_in_place()
            and self.seconds_away < longest
            and not self.has_come_back()
        )

    def was_hidden(self) -> bool:
        """By an arm, for long enough to be thrown."""
        return self.old.was_held and not self.is_quick()

    def was_slow_to_show(self) -> bool:
        """Had it only been nudged, it would have been read soon after its old place came into view."""
        return self.new.arrival.came_at - self.old.gone_at > SETTLING_SECONDS

    def may_be_a_throw(self) -> bool:
        is_turned = self.seconds_unseen > UNSEEN_SECONDS and not self.keeps_the_turn()
        return self.was_hidden() and self.new.arrival.tumbled and (is_turned or self.seconds_away > 0)

    def is_a_jolt(self) -> bool:
        return self.needed_no_hand() and self.edges < JOLT_EDGES

    def is_a_knock(self) -> bool:
        return self.needed_no_hand() and self.edges < STRIKE_EDGES

    def is_a_strike(self) -> bool:
        """It lay there until the dice were rolling, and there was no time to throw it."""
        is_prompt = self.needed_no_hand() or (self.is_quick() and not self.stays_in_place())
        return self.keeps_the_face() and self.edges < STRIKE_EDGES and is_prompt

    def is_a_carry(self) -> bool:
        """Or a slide, or a flick. A throw seldom leaves a die with the same face, turned the same way."""
        if self.stays_in_place() and self.new.arrival.rolled:
            return False
        return self.keeps_the_turn() and self.seconds_away < CARRYING_SECONDS and not self.has_come_back()


def ways_between(
    missing: Iterable[TrackedDie], new: Iterable[TrackedDie], fits: Callable[[Way], bool] = lambda way: True
) -> list[Way]:
    """At most one for each die: between those that lie alike first, and then the shortest."""
    chosen: list[Way] = []
    ways = (Way(*ends) for ends in product(missing, new))
    for way in sorted(ways, key=lambda way: (not way.keeps_the_face(), not way.keeps_the_turn(), way.edges)):
        if fits(way) and not any(way.old is other.old or way.new is other.new for other in chosen):
            chosen.append(way)
    return chosen
