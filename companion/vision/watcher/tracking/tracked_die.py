"""One die as the tracker follows it: its track, its pixels, and its readings so far."""

from collections import Counter
from dataclasses import dataclass, replace
from math import inf

from msgspec import structs

from companion.vision.reader.reading import Die
from companion.vision.watcher.evidence import Track, edges_apart, look_alike, may_show
from companion.vision.watcher.tracking.motion import Plane

SAME_PLACE_EDGES = 0.5
NUDGE_EDGES, NUDGE_SECONDS = 1.2, 0.4
READING_SECONDS = 1.5  # For which a doubtful die is read again.


@dataclass(eq=False)
class TrackedDie:
    track: Track
    patch: Plane
    readings: list[Die | None]
    missed_at: float = inf  # When its place was first seen without it, with no arm in view.
    may_reappear: bool = True  # If not, one that looks the same in its place is another.

    @property
    def die(self) -> Die:
        return self.track.die

    @property
    def is_spurious(self) -> bool:
        return self.readings[-2:] == [None, None]

    def is_at(self, other: "TrackedDie") -> bool:
        """Whether both are in view in one place, as when a die was taken for new while its track was lost."""
        are_in_view = self.track.is_in_view and other.track.is_in_view
        return are_in_view and edges_apart(self.die, other.die) < SAME_PLACE_EDGES

    def was_nudged_to(self, die: Die, seconds: float) -> bool:
        """Whether `die` is this one, moved a little and out of sight too briefly to have been thrown."""
        is_close = (
            edges_apart(die, self.die) < NUDGE_EDGES and 0 <= seconds - self.track.lost_at < NUDGE_SECONDS
        )
        return is_close and self.track.is_sure and look_alike(die, self.die) and not die.doubtful

    def is_being_read(self, seconds: float) -> bool:
        return seconds - self.track.arrival.came_at < READING_SECONDS

    def amend(self, **changes: object) -> None:
        self.track = structs.replace(self.track, **changes)

    def lies_at(self, x: float, y: float) -> None:
        self.missed_at = inf
        self.amend(die=replace(self.die, x=x, y=y), lost_at=inf, gone_at=inf, was_held=False)

    def note(self, reading: Die | None) -> None:
        """Takes in a reading. The die is sure once the last two are sure of the face that fits the most."""
        self.readings.append(reading)
        read = [each for each in reversed(self.readings) if each]
        fits = Counter(face for each in read for face in each.possible_faces)
        die = max(read, key=lambda each: fits[each.face])
        agreeing = [bool(each and may_show(each, die.face)) for each in self.readings]
        are_clear = all(each and not (each.doubtful or each.leaning) for each in self.readings[-2:])
        is_sure = are_clear and all(agreeing[-2:]) and 2 * sum(agreeing) > len(agreeing)
        self.amend(die=die, readings=len(self.readings), is_sure=is_sure)
