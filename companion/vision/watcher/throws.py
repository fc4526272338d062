"""Landings to throws. Each is reported once, and its dice are then old."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from math import inf

from companion.vision.reader.reading import Face, Picture, Reading
from companion.vision.watcher.arrivals import Sign
from companion.vision.watcher.background import Foreground
from companion.vision.watcher.landing import Landing
from companion.vision.watcher.motion import SeenFrame
from companion.vision.watcher.reads import Reads
from companion.vision.watcher.sides import ArmSides, are_different
from companion.vision.watcher.trace import trace
from companion.vision.watcher.tracked_die import Stage
from companion.vision.watcher.tracking import Tracker
from companion.vision.watcher.wanted import Lying, Wanted


@dataclass(frozen=True)
class Throw:
    """Only the dice thrown. `frame` counts the frames seen before the one that decided it."""

    frame: int
    reading: Reading
    picture: Picture
    is_plain: bool = True  # These are the dice that were thrown, whatever they show.
    is_legible: bool = True  # It is sure, or would be with the right number of dice.
    side: float | None = None  # From which the arm came.
    numbers: Sequence[int] = ()  # Under which its dice are tracked.
    beside: Lying = field(default_factory=dict)  # The other dice that lie there.
    mends: bool = False  # It is the last throw, with some of its dice thrown anew.
    was_missed: bool = False  # It landed while no frames came.

    def lying_with(self, faces: Sequence[Face]) -> Lying:
        """All the dice on the table, given what its own really show."""
        return {**self.beside, **dict(zip(self.numbers, faces, strict=False))}


class Throws:
    def __init__(self, tracker: Tracker, reads: Reads) -> None:
        self.sign: Sign | None = None  # Of the last frame only.
        self.resumed_at = -inf  # After the last outage.
        self._tracker, self._reads, self._sides = tracker, reads, ArmSides()
        self._landing: Landing | None = None
        self._last_side: float | None = None
        self._calm_at, self._has_been_calm = -inf, False

    @property
    def is_pending(self) -> bool:
        return self._landing is not None

    def forget(self) -> None:
        self._landing = None

    def decide(self, seen: Foreground, earlier: SeenFrame, frame: int, wanted: Wanted) -> Throw | None:
        self.sign = None
        self._sides.note(seen)
        if seen.is_calm:
            self._calm_at = seen.seconds
            self._has_been_calm |= not self._tracker.new
        if self._landing and self._landing.is_being_collected(self._calm_at):
            trace("  a hand has come for the dice")
            return self.conclude(frame)
        self._landing = landing = self._landing_in(seen, wanted)
        self._reads.is_count_met = bool(landing and landing.count == len(landing.dice))
        if landing and landing.dice and landing.is_whole and not landing.is_read:
            self._reads.read_again(earlier, seen, wanted)
            self._landing = landing = self._landing_in(seen, wanted)
        is_due = landing and landing.is_due and not landing.may_yet_tip(seen.seconds - earlier.seconds)
        return self.conclude(frame) if is_due else None

    def conclude(self, frame: int) -> Throw | None:
        if (landing := self._landing) is None:
            return None
        self._landing, self._reads.is_count_met, arrivals = None, False, landing.arrivals
        for each in landing.new:
            each.stage = Stage.OLD
        for new, old in arrivals.moved.items():
            self._tracker.merge(new, old)
        for reason in arrivals.reasons:
            trace("  dropped: %s", reason)
        if not landing.dice:
            self.sign = arrivals.sign
            return None
        if arrivals.doubt and not (self._has_been_calm or landing.wanted.uncovering):
            trace("  dropped: an arm in the first frame may have been hiding them")
            return None
        throw = self._throw_of(landing, frame)
        self._settle(landing, throw)
        return throw

    def _landing_in(self, seen: Foreground, wanted: Wanted) -> Landing | None:
        if not self._tracker.new:
            return None
        is_another_player = are_different(self._last_side, self._sides.of_a_throw(seen.seconds))
        return Landing(self._tracker, seen, wanted, may_mend=not is_another_player)

    def _throw_of(self, landing: Landing, frame: int) -> Throw:
        arrivals = [each.arrival for each in landing.arrivals.thrown]
        was_missed = all(each.bare_at < self.resumed_at <= each.came_at for each in arrivals)
        doubt = landing.arrivals.doubt
        if was_missed or self._reads.has_a_stray:
            doubt = "no frames came while they landed" if was_missed else "something else rolled in too"
        dice = tuple(
            replace(each.die, doubtful=not (each.is_sure or each.die.leaning)) for each in landing.dice
        )
        is_legible = landing.is_read and not doubt
        throw = Throw(
            frame,
            Reading(dice, sure=is_legible and landing.count in (None, len(dice))),
            landing.seen.frame.picture,
            is_plain=not doubt,
            is_legible=is_legible,
            side=self._sides.of_a_throw(landing.landed_at),
            numbers=[each.number for each in landing.dice],
            beside=landing.beside,
            mends=bool(landing.mended),
            was_missed=was_missed,
        )
        faces = " ".join(map(str, throw.reading.faces))
        reading = "two readings agree" if landing.is_read else "a face is in doubt"
        count = f"{landing.count} wanted" if landing.count else "any number will do"
        side = "no side" if throw.side is None else f"side {throw.side:.0f}°"
        trace(
            "  taken: %s, since %s; %s; %s; %s", faces, doubt or landing.arrivals.ground, reading, count, side
        )
        return throw

    def _settle(self, landing: Landing, throw: Throw) -> None:
        """The dice that were missing are those that have now been thrown."""
        self._reads.learn_from(throw.reading)
        self._last_side = throw.side
        may_be_mended = (
            landing.wanted.mending and not throw.reading.sure and len(landing.dice) <= (landing.count or 0)
        )
        self._tracker.dice = [
            each
            for each in self._tracker.dice
            if each.is_in_view
            or each in landing.dice
            or each.number in landing.beside
            or landing.only_hides(each)
        ]
        for each in self._tracker.dice:
            each.stage = Stage.ASKED_ABOUT if may_be_mended and each in landing.dice else Stage.OLD
