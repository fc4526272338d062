"""Takes one frame after another through motion, background, tracking and reading, and gives the evidence."""

import numpy as np
from msgspec import structs

from companion.vision.reader.reader import Reader
from companion.vision.watcher.evidence import Evidence, State
from companion.vision.watcher.trace import trace
from companion.vision.watcher.tracking.background import Background, Foreground
from companion.vision.watcher.tracking.motion import MOMENT_SECONDS, Motion, SeenFrame
from companion.vision.watcher.tracking.reads import Reads
from companion.vision.watcher.tracking.tracker import CORE_EDGES, Tracker
from companion.vision.watcher.wanted import Wanted

REFRESH_SECONDS = 1.0  # Between comparisons of a still table, which keep up with daylight and drift.
GAP_SECONDS = 1.5  # A longer wait between frames is an outage, in which anything may have happened.
JUMP_SECONDS = 20  # After a longer one still, the table is new.
SEARCH_SECONDS = 5  # What a slow processor may take to find the size of the dice.
DARKNESS_GAIN, FIRST_LIGHT_GAIN = 0.25, 2.5


class Observer:
    """Watches one table, from a first frame on."""

    def __init__(self, first: SeenFrame, reader: Reader, given_size: float | None) -> None:
        self.evidence = Evidence(first.seconds)
        self.seen: Foreground | None = None  # The last frame that was compared.
        self._motion, self._background = Motion(first), Background(first)
        self._tracker = Tracker(self._background, first.seconds)
        self.reads = Reads(reader, given_size, self._background, self._tracker)
        self._looked_at = self._compared_at = first.seconds
        self._is_idle = self._is_over = False

    @property
    def shape(self) -> tuple[int, ...]:
        return tuple(self._motion.latest.picture.shape)

    def can_continue_with(self, now: SeenFrame) -> bool:
        is_in_step = 0 <= now.seconds - self._motion.latest.seconds < JUMP_SECONDS
        return is_in_step and now.picture.shape == self.shape and not self._is_over

    def see(self, now: SeenFrame, wanted: Wanted) -> Evidence:
        last_seen_at = self._motion.latest.seconds if self._is_idle else self._compared_at
        if (seen := self._compare(now)) is None:
            self.evidence = structs.replace(self.evidence, seconds=now.seconds, has_given_up=False)
            return self.evidence
        tracker, reads = self._tracker, self.reads
        tracker.follow(seen, last_seen_at)
        reads.read_if_due(seen, self._motion.earlier, wanted)
        self._background.learn(seen, reads.fresh, tracker.places_of_the_new(seen))
        state = self._state_of(seen)
        self._is_idle = state is not State.READING and not seen.is_moving and seen.is_settled
        self.seen = seen
        self.evidence = Evidence(
            now.seconds,
            tuple(each.track for each in tracker.dice),
            state,
            seen.is_calm,
            self._is_rolling(seen),
            reads.has_a_stray,
            reads.has_given_up,
            reads.is_from_above,
        )
        return self.evidence

    def _compare(self, now: SeenFrame) -> Foreground | None:
        """The frame compared with the background, or None if it has nothing to tell."""
        last = self._motion.latest.seconds
        if now.seconds - last > (SEARCH_SECONDS if last == self.reads.searched_at else GAP_SECONDS):
            trace("  no frames came for %.1f s", now.seconds - last)
            self._motion, self._tracker.resumed_at = Motion(now), now.seconds
            self._compared_at, self._is_idle = last, False
            self._background.mark_unread()
            return None
        # Only dice on their way to rest are worth every frame of a fast camera.
        is_in_a_hurry = self.evidence.state in (State.ROLLING, State.READING)
        if not self._motion.add(now) or not (is_in_a_hurry or self._is_due(now)):
            return None
        self._looked_at = now.seconds
        moving = self._motion.moving(self._background.landmarks)
        if self._is_idle and not moving.any() and now.seconds - self._compared_at < REFRESH_SECONDS:
            return None
        if self._is_idle:
            self._background.note_stillness(self._compared_at, self._motion.earlier.seconds)
        seen = self._background.compare(now, moving, self.reads.die_size, self._tracker.in_view)
        if not DARKNESS_GAIN < seen.gain < FIRST_LIGHT_GAIN:  # The table may come back as it was.
            self._is_over = seen.gain > 1 or now.seconds - self._compared_at > JUMP_SECONDS
            return None
        self._compared_at = now.seconds
        return seen

    def _is_due(self, now: SeenFrame) -> bool:
        return now.seconds - self._looked_at >= MOMENT_SECONDS

    def _state_of(self, seen: Foreground) -> State:
        if seen.rolling.any():
            return State.ROLLING
        if self.reads.is_pending or self._tracker.unsure(seen.seconds):
            return State.READING
        return State.HAND if seen.is_moving or seen.cover.reaches_in else State.READY

    def _is_rolling(self, seen: Foreground) -> bool:
        """Whether something of a die's size moves by itself, away from the dice that lie still."""
        if self._tracker.has_a_moving_die or not (seen.rolling.any() and (dice := self._tracker.in_view)):
            return self._tracker.has_a_moving_die
        elsewhere = seen.rolling & seen.cover.unlike & ~seen.around(dice, 1)
        return bool(np.count_nonzero(elsewhere) > np.count_nonzero(seen.around(dice[-1:], CORE_EDGES)))
