"""Frames to throws: wait for motion, then for rest, read until two frames agree, and report once."""

from collections import deque
from dataclasses import dataclass
from enum import StrEnum
from math import inf
from statistics import median

from companion.vision.candidates import Candidate, candidate_of, consensus
from companion.vision.motion import Glimpse, Mask, compare, nowhere
from companion.vision.reader import Reader
from companion.vision.reading import Die, Picture, Reading
from companion.vision.tabletop import Look, Tabletop

# All in seconds.
REST = 0.06  # Two frames, since some cameras send a frame twice.
READ_PAST_A_HAND = 0.2  # Between readings while a hand is in view.
GLANCE = 1.0  # Between looks at a still table, which keep up with daylight and drift.
FURNITURE = 5.0  # What lies dead still for so long is no arm.
ALREADY_THERE = 0.3
COMING_TO_REST = 2.0


class State(StrEnum):
    READY = "ready"
    HAND = "hand"
    ROLLING = "rolling"
    READING = "reading"


@dataclass(frozen=True)
class Throw:
    """Only the dice thrown. `frame` counts the frames seen before the one that decided it."""

    frame: int
    reading: Reading
    picture: Picture


class Watcher:
    """For one thread. Time comes only from the frames, so a film gives the same throws at any speed."""

    def __init__(self, reader: Reader, die_size: float | None = None) -> None:
        self.state = State.READY
        self.die_size = self._given_size = die_size
        self._reader = reader
        self._frames_seen = 0
        self._recent: deque[tuple[float, Glimpse]] = deque()
        self._forget_for: float | None = None

    def see(self, picture: Picture, seconds: float, expected: int | None = None) -> Throw | None:
        """Take the next frame. The picture is kept, so the caller must not write on it."""
        self._frames_seen += 1
        now = Glimpse(picture)
        if self._is_another_film(now, seconds):
            self._start(now, seconds)
        if self._forget_for is not None:
            self._ignore_until, self._forget_for, self._looked_at = seconds + self._forget_for, None, -inf
        moving = self._motion(now, seconds)
        if moving is None:
            return None
        if moving.any():
            self._moved_at = seconds
        elif self.state is State.READY and seconds - self._looked_at < GLANCE:
            return None
        self._looked_at = seconds
        settled = seconds - self._moved_at > FURNITURE
        return self._examine(Look(self._table, now, seconds, moving, settled), expected)

    def forget(self) -> None:
        """Whatever lies on the table now, or is coming to rest, is not a throw."""
        self._forget_for = ALREADY_THERE if self.state is State.READY else COMING_TO_REST

    def _is_another_film(self, now: Glimpse, seconds: float) -> bool:
        if not self._recent:
            return True
        then, last = self._recent[-1]
        return seconds < then or now.picture.shape != last.picture.shape

    def _start(self, now: Glimpse, seconds: float) -> None:
        """All that is known of a table begins with its first frame."""
        self.state, self.die_size = State.READY, self._given_size
        self._recent.clear()
        self._table = Tabletop(now)
        self._candidates: list[Candidate] = []
        self._rolled = nowhere(now)
        self._moved_at = self._rolled_at = seconds
        self._read_at = self._looked_at = self._ignore_until = -inf
        self._forget_for = ALREADY_THERE

    def _motion(self, now: Glimpse, seconds: float) -> Mask | None:
        """What has moved in the last moment, once there is a last moment."""
        self._recent.append((seconds, now))
        while len(self._recent) > 1 and seconds - self._recent[1][0] >= REST:
            self._recent.popleft()
        then, before = self._recent[0]
        return compare(before, now)[0] if seconds - then >= REST else None

    def _examine(self, look: Look, expected: int | None) -> Throw | None:
        if look.moving.any():
            self._table = look.without_the_lifted()
        if look.rolling.any():
            self.state, self._candidates, self._rolled_at = State.ROLLING, [], look.seconds
            self._rolled = self._rolled | look.rolling
            return None
        self.state = State.HAND if look.hand_in_view else State.READING
        if look.hand_in_view and not self._is_time_to_read_past_a_hand(look):
            return None
        if not self._has_something_to_read(look):
            self._remember(look, look.known)
            return None
        return self._weigh(look, self._read(look, expected), expected)

    def _is_time_to_read_past_a_hand(self, look: Look) -> bool:
        """Reading is dear, and a hand may fidget all evening."""
        if len(self._candidates) == 1 or not all(each.hand_in_view for each in self._candidates):
            return True
        if not look.moving.any():
            return look.seconds - self._read_at >= READ_PAST_A_HAND
        may_have_landed = bool(self._candidates or self._rolled.any())
        return may_have_landed and look.seconds - max(self._read_at, self._rolled_at) >= READ_PAST_A_HAND

    def _has_something_to_read(self, look: Look) -> bool:
        if self._candidates or self._read_at == -inf or look.shows_a_change_in_the_open:
            return True
        # What looks like an arm may be a large die at the side, so that is read too, once it is still.
        return look.shows_a_change and self._read_at <= self._moved_at < look.seconds

    def _read(self, look: Look, expected: int | None) -> Reading:
        self._read_at = look.seconds
        reading = self._reader.read(look.now.picture, self.die_size, look.dice_in_all(expected))
        if self._rolled.any() and all(die.doubtful for die in reading.dice):
            self.die_size = self._given_size  # Perhaps these are other dice than those it was learnt from.
        return reading

    def _weigh(self, look: Look, reading: Reading, expected: int | None) -> Throw | None:
        if look.seconds < self._ignore_until or look.is_first_light:
            self._remember(look, look.lying(reading.dice))
            return None
        candidate = candidate_of(look, reading, expected, self._rolled)
        if look.touches(look.moving, candidate.reading.dice):
            self._candidates = []
            return None
        self._candidates.append(candidate)
        decided = consensus(self._candidates, expected)
        if decided is None:
            return None
        self._remember(look, look.lying(reading.dice))
        return self._report(decided) if decided.faces else None

    def _remember(self, look: Look, dice: list[Die]) -> None:
        self._table, self._candidates = look.remembered(dice), []
        if not look.moving.any():
            self._rolled = nowhere(look.now)
        if not look.hand_in_view:
            self.state, self._ignore_until = State.READY, -inf

    def _report(self, candidate: Candidate) -> Throw:
        if self._given_size is None and candidate.reading.sure:
            self.die_size = median(die.size for die in candidate.reading.dice)
        return Throw(self._frames_seen - 1, candidate.reading, candidate.picture)
