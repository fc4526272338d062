"""How each die in a new place came there. It was thrown, unless it is a missing die that was only moved."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from itertools import combinations
from math import inf

from companion.vision.watcher.tracked_die import TrackedDie, edges_apart
from companion.vision.watcher.wanted import Wanted
from companion.vision.watcher.ways import CARRYING_SECONDS, Way, ways_between

ROLL_SECONDS = 0.6  # By which one die of a throw may land before another.
SCATTER_EDGES, SCATTER_SECONDS = 2.5, 1.0
TRIP_SECONDS = 0.6  # To put a die aside and reach for the next.


class Sign(Enum):
    """Something that is no throw, and that the players may need to hear of."""

    ON_THE_SPOT = auto()
    MOVED = auto()  # As many dice as a throw has, with their faces unchanged.
    TURNED = auto()
    UNREAD = auto()  # Something landed that is not read as a die.


class Arrivals:
    """Parts the `new` dice into `thrown` and `moved`. So many as are in `counts` would complete a throw."""

    def __init__(
        self, new: Sequence[TrackedDie], missing: Sequence[TrackedDie], wanted: Wanted, counts: set[int]
    ) -> None:
        self.thrown = list(new)
        self.moved: dict[TrackedDie, TrackedDie] = {}  # The missing die that each one is.
        self.reasons: list[str] = []  # Why each of the others was not thrown.
        self.ground = "they were seen to roll"
        self.doubt: str | None = None  # Why these may not be the dice that were thrown.
        self.sign: Sign | None = None
        self._new, self._missing, self._wanted, self._counts = new, list(missing), wanted, counts
        if wanted.uncovering:
            self._take_what_is_shown()
        elif not (self._leave_out_the_jolted() or self._have_all_been_thrown()):
            self._leave_out_the_moved()
            if not self._were_put_on_the_spot() and not any(each.arrival.rolled for each in self.thrown):
                self._judge_the_unseen()

    @property
    def _is_complete(self) -> bool:
        return len(self.thrown) in self._counts

    @property
    def _are_too_many(self) -> bool:
        return len(self.thrown) > (self._wanted.count or inf)

    def _take_what_is_shown(self) -> None:
        self._leave_out_clutter()
        self.ground = "they were uncovered"
        if any(each.arrival.was_there for each in self.thrown):
            self.doubt = "they showed before the challenge"

    def _leave_out_the_jolted(self) -> bool:
        """No hand came for these dice, so the tray was bumped. Some of them may have tipped over."""
        ways = self._ways(Way.is_a_jolt)
        if is_a_bump := len(ways) == len(self.thrown) <= 2 * sum(map(Way.keeps_the_face, ways)):
            self._explain("was jolted", Way.is_a_jolt)
        return is_a_bump

    def _have_all_been_thrown(self) -> bool:
        """Just as many dice have gone as the throw needs, so none of them is a spare that was struck."""
        are_all_there = self._is_complete and len(self._missing) == len(self.thrown) > 1
        have_changed = len(self._ways(Way.keeps_the_face)) < len(self.thrown)
        return are_all_there and have_changed and all(each.arrival.tumbled for each in self.thrown)

    def _leave_out_the_moved(self) -> None:
        if self._wanted.count_beside and any(map(Way.may_be_a_throw, self._ways(Way.is_a_nudge))):
            self.doubt = "a die was either struck under the arm, or thrown back to its place"
        self._explain("was nudged", lambda way: way.is_a_nudge() and not self._has_landed_as_it_lay(way))
        if self._wanted.count_beside or self._are_too_many:
            self._explain("lies just where and as it did", self._was_never_moved)
        were_enough = self._is_complete
        self._explain("was struck", Way.is_a_strike)
        self._explain("was set aside before the throw", self._was_set_aside)
        self._leave_out_clutter()
        if not self._is_complete or len(self._ways(self._was_carried)) == len(self.thrown):
            self._explain("was carried, and lies just as it did", self._was_carried)
        self.sign = Sign.MOVED if were_enough and self.moved and not self.thrown else None
        # A die that no hand took was not thrown, but once it has tipped only its place tells which it is.
        may_be_fewer = self._wanted.count_beside or self._are_too_many
        if may_be_fewer and 0 < len(self._ways(Way.is_a_knock)) < len(self.thrown):
            self._explain("was knocked over", Way.is_a_knock)
            self.doubt = "a die was knocked over"

    def _has_landed_as_it_lay(self, way: Way) -> bool:
        """That is rare, but less so than a throw which lacks just the die that an arm has hidden."""
        if len(self.thrown) > 1:
            has_been_away = way.was_slow_to_show() or not way.keeps_the_turn()
        else:
            has_been_away = way.was_slow_to_show() and way.new.arrival.tumbled
        is_needed = self._is_complete or 1 < len(self.thrown) < (self._wanted.count or 0)
        return is_needed and way.was_hidden() and has_been_away

    def _was_never_moved(self, way: Way) -> bool:
        """A blurred picture, or an arm of the table's colour, can make a kept die seem to go."""
        lies_as_it_did = way.stays_in_place() and way.keeps_the_turn()
        return lies_as_it_did and (self._are_too_many or way.goes_nowhere() or not way.new.arrival.tumbled)

    def _was_set_aside(self, way: Way) -> bool:
        """It lay in its new place while others were still to be collected, or still in the hand."""
        came_at, others = way.new.arrival.came_at, [each.arrival for each in self._new]
        collected_later = any(each.is_gone and each.lost_at > came_at for each in self._missing)
        leeway = 0 if way.keeps_the_turn() and not way.new.arrival.tumbled else ROLL_SECONDS
        landed_at = max(max(each.bare_at, each.came_at - leeway) for each in others)
        came_with_a_roll = any(each.rolled and abs(each.came_at - came_at) < ROLL_SECONDS for each in others)
        landed_later = landed_at > came_at + ROLL_SECONDS and not came_with_a_roll
        return way.keeps_the_face() and not way.new.arrival.rolled and (collected_later or landed_later)

    def _was_carried(self, way: Way) -> bool:
        """Dice are set aside well before the others are collected, each in a trip of its own."""
        carried = [each.old for each in self._ways(Way.is_a_carry)]
        collected = [each.lost_at for each in self._missing if each.is_gone and each not in carried]
        has_had_its_trip = way.old.lost_at < min(collected, default=inf) - TRIP_SECONDS
        if len(carried) == len(self.thrown):
            is_late = self._is_complete and way.new.arrival.bare_at > way.old.lost_at + CARRYING_SECONDS
            has_had_its_trip &= not (way.new.arrival.tumbled or is_late)
        else:
            has_had_its_trip &= bool(collected)
        return way.is_a_carry() and (way.is_quick() or has_had_its_trip)

    def _leave_out_clutter(self) -> None:
        """A chip or a fingertip can be read as a doubtful die."""
        clear = [each for each in self.thrown if not each.die.doubtful]
        if self._is_complete and (clear or self._missing or self._wanted.uncovering):
            return
        for each in [each for each in self.thrown if each not in clear]:
            if len(clear) in self._counts or not each.arrival.tumbled:
                self.thrown.remove(each)
                self.reasons.append(f"the doubtful {each.die.face} may be no die")

    def _were_put_on_the_spot(self) -> bool:
        spot, placed = self._wanted.stop, [each.die for each in self._new if not each.arrival.rolled]
        is_there = any(spot and spot.holds(die.x, die.y) for die in placed)
        if is_there and len(self.thrown) <= 1 and not any(each.arrival.rolled for each in self.thrown):
            self._explain("was put on the stop spot")
            self.thrown, self.sign = [], Sign.ON_THE_SPOT
        return self.sign is Sign.ON_THE_SPOT

    def _judge_the_unseen(self) -> None:
        """None rolled in the open. They are a throw if they were taken up, and have come back changed."""
        ways, is_choosing = self._ways(), self._wanted.count_beside is not None
        are_unchanged = len(self._ways(Way.keeps_the_face)) == len(self.thrown)
        taken = self._ways(lambda way: way.old.is_gone)  # Rather than a spare that the arm still hides.
        were_quick = all(map(Way.is_quick, taken if len(taken) == len(ways) else ways))
        has_tumbled = any(each.arrival.tumbled for each in self.thrown)
        may_be_moved = are_unchanged and (were_quick or is_choosing) and not self._were_scattered(ways)
        if not self.thrown or (has_tumbled and not may_be_moved):
            return
        self.ground = "they were taken up, and have come back in new places"
        if not ways:
            self.doubt = "no die had been taken up"
            self.thrown = self.thrown if self._is_complete or not self._counts else []
        elif all(map(Way.is_long, ways)):
            return
        elif are_unchanged and (were_quick or not self._is_complete):
            self.sign = Sign.MOVED if self._is_complete or (is_choosing and not were_quick) else None
            self._explain("was moved, and shows the same face", Way.keeps_the_face)
        elif (
            len(self.thrown) == 1 and (were_quick or self._ways(Way.stays_in_place)) and not self._is_complete
        ):
            self.sign = Sign.TURNED
            self._explain("was turned by hand", Way.is_quick if were_quick else Way.stays_in_place)
        elif were_quick or len(self._ways(Way.stays_in_place)) == len(self.thrown):
            self.doubt = "they may have been turned by hand"

    def _were_scattered(self, ways: Sequence[Way]) -> bool:
        """All were in the hand at once, and no hand puts dice down so far apart in so short a time."""
        new = [way.new for way in ways]
        are_apart = any(edges_apart(a.die, b.die) > SCATTER_EDGES for a, b in combinations(new, 2))
        first_bare_at = min((each.arrival.bare_at for each in new), default=0)
        return are_apart and all(
            way.old.gone_at < first_bare_at and way.new.arrival.came_at < first_bare_at + SCATTER_SECONDS
            for way in ways
        )

    def _ways(self, fits: Callable[[Way], bool] = lambda way: True) -> list[Way]:
        return ways_between(self._missing, self.thrown, fits)

    def _explain(self, how: str, fits: Callable[[Way], bool] = lambda way: True) -> None:
        for way in self._ways(fits):
            self.moved[way.new] = way.old
            self.reasons.append(f"the {way.new.die.face} {how}")
            self.thrown.remove(way.new)
            self._missing.remove(way.old)
