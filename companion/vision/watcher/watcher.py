"""Frames to throws: wait for motion, then for rest, read until two frames agree, and report once."""

import logging
from dataclasses import replace
from enum import StrEnum
from math import inf

from companion.vision.reader.leaning import CameraAngle
from companion.vision.reader.reader import Reader
from companion.vision.reader.reading import Picture
from companion.vision.watcher.arrivals import Sign
from companion.vision.watcher.background import Background, Comparison
from companion.vision.watcher.motion import Motion, Thumbnail, nowhere
from companion.vision.watcher.rests import Landing, Rest, RestReading
from companion.vision.watcher.throws import Gathering, Throw
from companion.vision.watcher.timing import Timing
from companion.vision.watcher.tracking import TrackedDie
from companion.vision.watcher.wanted import ANY_THROW, Wanted

trace = logging.getLogger(__package__).debug


class State(StrEnum):
    READY = "ready"
    HAND = "hand"
    ROLLING = "rolling"
    READING = "reading"


class Watcher:
    """For one thread. Time comes only from the frames, so a film gives the same throws at any speed."""

    def __init__(self, reader: Reader, die_size: float | None = None) -> None:
        self.sign: Sign | None = None  # Of the last frame only.
        self.die_size = self._given_size = die_size
        self._reader, self._angle = reader, CameraAngle()
        self._state, self._frames_seen, self._must_forget = State.READY, 0, False
        self._motion, self._gathering = Motion(), Gathering()

    @property
    def state(self) -> State:
        return State.READING if self._state is State.READY and self._gathering.awaits_more else self._state

    @property
    def pieces(self) -> tuple[TrackedDie, ...]:
        """The dice that are known to lie on the table."""
        return self._table.pieces if self._motion.recent else ()

    def see(self, picture: Picture, seconds: float, wanted: Wanted = ANY_THROW) -> Throw | None:
        """Take the next frame. The picture is kept, so the caller must not write on it."""
        self._frames_seen, self.sign = self._frames_seen + 1, None
        now = Thumbnail(picture)
        if not self._motion.goes_on_to(now, seconds):
            self._start(now, seconds, wanted)
        self._timing.note_frame(seconds)
        if self._must_forget:
            self._begin_afresh(now)
            self._timing.wary_until = inf
        if (look := self._compare(now, seconds)) is not None:
            self._examine(look, wanted)
        trace("frame %d: %s", self._frames_seen - 1, self.state)
        is_due = self._gathering.is_due(self.pieces, wanted, seconds, self._state is State.ROLLING)
        return self.unfinished(wanted) if is_due else None

    def unfinished(self, wanted: Wanted) -> Throw | None:
        """The throw that is waiting for more dice, given up on. For the end of a film."""
        throw = self._gathering.report(self._frames_seen - 1, self.pieces, wanted)
        self._angle.note(throw.reading.dice if throw else ())
        if throw and self._given_size is None:
            self.die_size = throw.reading.die_size or self.die_size
        return throw

    def forget(self) -> None:
        """Whatever lies on the table now is not a throw, even if a hand hides it."""
        self._must_forget = True

    def _start(self, now: Thumbnail, seconds: float, wanted: Wanted) -> None:
        """All that is known of a table begins with its first frame."""
        self._state, self.die_size, self._table = State.READY, self._given_size, Background(now)
        self._timing = Timing(seconds, is_awake=wanted.uncovering)
        self._begin_afresh(now)

    def _begin_afresh(self, now: Thumbnail) -> None:
        self._motion.restart(now)
        self._gathering, self._rest = Gathering(), Rest()
        self._timing.compared_at, self._must_forget = -inf, False

    def _compare(self, now: Thumbnail, seconds: float) -> Comparison | None:
        if (moving := self._motion.since_a_moment_ago(now, seconds)) is None:
            return None
        if not self._timing.is_worth_comparing(seconds, moving.any(), self._state is State.READY):
            return None
        return Comparison(self._table, now, seconds, moving, settled=self._timing.has_settled(seconds))

    def _examine(self, look: Comparison, wanted: Wanted) -> None:
        if look.moving.any():
            if landing := self._rest.cut_short(look.seconds):
                self._land(landing, wanted)
                return
            self._table = look.followed()
        if look.rolling.any():
            self._state, self._rest, self._timing.rolled_at = State.ROLLING, Rest(), look.seconds
            self._motion.rolled = self._motion.rolled | look.rolling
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

    def _is_time_to_read_past_a_hand(self, look: Comparison) -> bool:
        candidates, is_moving = self._rest.candidates, look.moving.any()
        if not all(each.hand_in_view for each in candidates):
            return True
        may_have_landed = not is_moving or bool(candidates or self._motion.rolled.any())
        return may_have_landed and self._timing.has_paused(look.seconds, since_rolling=bool(is_moving))

    def _has_something_to_read(self, look: Comparison) -> bool:
        if self._rest.candidates or self._timing.read_at == -inf or look.shows_a_change_in_the_open:
            return True
        # What looks like an arm may be a large die at the side, so that is read too, once it is still.
        return look.shows_a_change and self._timing.read_at <= self._timing.moved_at < look.seconds

    def _is_waking(self, look: Comparison) -> bool:
        return look.seconds < self._timing.awake_at or look.is_first_light

    def _read(self, look: Comparison, wanted: Wanted) -> None:
        self._timing.note_reading(look.seconds)
        landed, size = len(self._gathering.among(look.untouched)), self.die_size or self._rest.die_size
        read = RestReading(
            look, self._reader, size, self._angle.is_from_above, self._motion.rolled, wanted, landed
        )
        trace("  read %s; %s", read.reading.faces, "; ".join(read.arrivals.reasons))
        if read.may_be_other_dice:
            self.die_size = self._given_size
        if self._is_waking(look):
            trace("  dropped: they lay there at the start")
            self._remember(look, read.arrivals.pieces())
        elif read.is_premature:
            trace("  dropped: a die still moves, or is touched")
            self._rest = Rest()
        elif landing := self._rest.weigh(read, only_rolled=look.seconds < self._timing.wary_until):
            self._land(landing, wanted)

    def _land(self, landing: Landing, wanted: Wanted) -> None:
        self._remember(landing.look, landing.seen)
        self.sign = landing.sign
        if landing.thrown:
            how = "frames agree on" if landing.is_read else "time is up, and the best guess is"
            trace("  taken: %s %s", how, [each.face for each in landing.thrown])
            self._table, self._timing.wary_until = replace(self._table, lifted=()), -inf
            self._motion.rolled = nowhere(landing.look.now)
            self._gathering.add(landing, self.pieces, wanted)

    def _remember(self, look: Comparison, seen: list[TrackedDie]) -> None:
        self._table, self._rest = look.remembered(seen), Rest()
        if not look.moving.any():
            self._motion.rolled = self._motion.rolled & look.cover.solid
        if not look.hand_in_view:
            self._state, self._timing.wary_until = State.READY, -inf
