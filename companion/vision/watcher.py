"""Frames to throws: wait for motion, then for rest, read until two frames agree, and report once."""

from collections import deque
from dataclasses import replace
from enum import StrEnum
from math import inf

from companion.vision.arrivals import Sign
from companion.vision.leaning import Vantage
from companion.vision.motion import Glimpse, Mask, compare, nowhere
from companion.vision.pieces import Piece
from companion.vision.reader import Reader
from companion.vision.reading import Picture
from companion.vision.rests import Landing, Rest, Study
from companion.vision.tabletop import Look, Tabletop
from companion.vision.throws import Gathering, Throw
from companion.vision.wanted import ANY_THROW, Wanted

__all__ = ["State", "Throw", "Watcher"]

# All in seconds.
REST = 0.06  # Two frames, since some cameras send a frame twice.
READ_PAST_A_HAND = 0.2  # Between readings while a hand is in view.
LONGEST_READING = 1.0  # A longer gap between frames is the camera's doing.
GLANCE = 1.0  # Between looks at a still table, which keep up with daylight and drift.
FURNITURE = 5.0  # What lies dead still for so long is no arm.
WAKING = 0.3  # A camera that has just started is still finding its exposure.
WARY = 2.0  # An arm in the first frame may have been hiding dice.


class State(StrEnum):
    READY = "ready"
    HAND = "hand"
    ROLLING = "rolling"
    READING = "reading"


class Watcher:
    """For one thread. Time comes only from the frames, so a film gives the same throws at any speed."""

    def __init__(self, reader: Reader, die_size: float | None = None) -> None:
        self._state = State.READY
        self.sign: Sign | None = None  # Of the last frame only.
        self.die_size = self._given_size = die_size
        self._reader = reader
        self._frames_seen = 0
        self._recent: deque[tuple[float, Glimpse]] = deque()
        self._gathering = Gathering()
        self._vantage = Vantage()
        self._must_forget = False

    @property
    def state(self) -> State:
        return State.READING if self._state is State.READY and self._gathering.awaits_more else self._state

    @property
    def pieces(self) -> tuple[Piece, ...]:
        """The dice that are known to lie on the table."""
        return self._table.pieces if self._recent else ()

    def see(self, picture: Picture, seconds: float, wanted: Wanted = ANY_THROW) -> Throw | None:
        """Take the next frame. The picture is kept, so the caller must not write on it."""
        self._frames_seen, self.sign = self._frames_seen + 1, None
        now = Glimpse(picture)
        if self._is_another_film(now, seconds):
            self._start(now, seconds, wanted)
        if self._recent and self._recent[-1][0] == self._busy_at:
            self._reading_takes = min(seconds - self._busy_at, LONGEST_READING)
        if self._must_forget:
            self._begin_afresh(now, wary_until=inf)
        if (look := self._look(now, seconds)) is not None:
            self._examine(look, wanted)
        is_due = self._gathering.is_due(self.pieces, wanted, seconds, self._state is State.ROLLING)
        return self.unfinished(wanted) if is_due else None

    def unfinished(self, wanted: Wanted) -> Throw | None:
        """The throw that is waiting for more dice, given up on. For the end of a film."""
        throw = self._gathering.report(self._frames_seen - 1, self.pieces, wanted)
        self._vantage.note(throw.reading.dice if throw else ())
        if throw and self._given_size is None:
            self.die_size = throw.reading.die_size or self.die_size
        return throw

    def forget(self) -> None:
        """Whatever lies on the table now is not a throw, even if a hand hides it."""
        self._must_forget = True

    def _is_another_film(self, now: Glimpse, seconds: float) -> bool:
        if not self._recent:
            return True
        then, last = self._recent[-1]
        return seconds < then or now.picture.shape != last.picture.shape

    def _start(self, now: Glimpse, seconds: float, wanted: Wanted) -> None:
        """All that is known of a table begins with its first frame."""
        self._state, self.die_size, self._table = State.READY, self._given_size, Tabletop(now)
        self._moved_at = self._rolled_at = seconds
        self._read_at, self._busy_at, self._reading_takes = -inf, -inf, 0.0
        self._awake_at = seconds if wanted.uncovering else seconds + WAKING
        self._begin_afresh(now, wary_until=seconds if wanted.uncovering else seconds + WARY)

    def _begin_afresh(self, now: Glimpse, wary_until: float) -> None:
        """Dice that merely come into view are no throw until then, or until the table is clear."""
        self._recent.clear()
        self._gathering, self._rest, self._rolled = Gathering(), Rest(), nowhere(now)
        self._looked_at, self._wary_until, self._must_forget = -inf, wary_until, False

    def _look(self, now: Glimpse, seconds: float) -> Look | None:
        """A still table is worth only a glance now and then."""
        if (moving := self._motion(now, seconds)) is None:
            return None
        if moving.any():
            self._moved_at = seconds
        elif self._state is State.READY and seconds - self._looked_at < GLANCE:
            return None
        self._looked_at = seconds
        return Look(self._table, now, seconds, moving, settled=seconds - self._moved_at > FURNITURE)

    def _motion(self, now: Glimpse, seconds: float) -> Mask | None:
        """What has moved in the last moment, once there is a last moment."""
        self._recent.append((seconds, now))
        while len(self._recent) > 1 and seconds - self._recent[1][0] >= REST:
            self._recent.popleft()
        then, before = self._recent[0]
        return compare(before, now)[0] if seconds - then >= REST else None

    def _examine(self, look: Look, wanted: Wanted) -> None:
        if look.moving.any():
            if landing := self._rest.cut_short(look.seconds):
                self._land(landing, wanted)
                return
            self._table = look.followed()
        if look.rolling.any():
            self._state, self._rest, self._rolled_at = State.ROLLING, Rest(), look.seconds
            self._rolled = self._rolled | look.rolling
            return
        self._state = State.HAND if look.hand_in_view else State.READING
        if first := self._rest.take_unread():
            self._read(first, wanted)
            if self._rest.candidates:
                self._read(look, wanted)
        elif look.hand_in_view and not self._is_time_to_read_past_a_hand(look):
            return
        elif not self._has_something_to_read(look):
            self._remember(look, [each for each in look.known if not look.touches(look.unclear, [each.die])])
        elif self._rest.candidates or self._is_waking(look):
            self._read(look, wanted)
        else:  # Until a second frame is in hand: after a slow reading the dice may be gone.
            self._rest.unread = look

    def _is_time_to_read_past_a_hand(self, look: Look) -> bool:
        """Reading is dear, and a hand may fidget all evening."""
        candidates = self._rest.candidates
        if not all(each.hand_in_view for each in candidates):
            return True
        pause = max(READ_PAST_A_HAND, 2 * self._reading_takes)  # No frame is seen during a reading.
        if not look.moving.any():
            return look.seconds - self._read_at >= pause
        may_have_landed = bool(candidates or self._rolled.any())
        return may_have_landed and look.seconds - max(self._read_at, self._rolled_at) >= pause

    def _has_something_to_read(self, look: Look) -> bool:
        if self._rest.candidates or self._read_at == -inf or look.shows_a_change_in_the_open:
            return True
        # What looks like an arm may be a large die at the side, so that is read too, once it is still.
        return look.shows_a_change and self._read_at <= self._moved_at < look.seconds

    def _is_waking(self, look: Look) -> bool:
        return look.seconds < self._awake_at or look.is_first_light

    def _read(self, look: Look, wanted: Wanted) -> None:
        self._read_at, landed = look.seconds, len(self._gathering.among(look.untouched))
        self._busy_at = self._looked_at
        size, from_above = self.die_size or self._rest.die_size, self._vantage.is_from_above
        study = Study(look, self._reader, size, from_above, self._rolled, wanted, landed)
        if study.may_be_other_dice:
            self.die_size = self._given_size
        if self._is_waking(look):
            self._remember(look, study.arrivals.pieces())
        elif study.is_premature:
            self._rest = Rest()
        elif landing := self._rest.weigh(study, only_rolled=look.seconds < self._wary_until):
            self._land(landing, wanted)

    def _land(self, landing: Landing, wanted: Wanted) -> None:
        self._remember(landing.look, landing.seen)
        self.sign = landing.sign
        if landing.thrown:
            self._table, self._rolled = replace(self._table, lifted=()), nowhere(landing.look.now)
            self._wary_until = -inf
            self._gathering.add(landing, self.pieces, wanted)

    def _remember(self, look: Look, seen: list[Piece]) -> None:
        self._table, self._rest = look.remembered(seen), Rest()
        if not look.moving.any():
            self._rolled = self._rolled & look.cover.solid
        if not look.hand_in_view:
            self._state, self._wary_until = State.READY, -inf
