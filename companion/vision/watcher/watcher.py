"""Frames to throws: read what has come to rest, work out how it came there, and report each throw once."""

from enum import StrEnum

from companion.vision.reader.reader import Reader
from companion.vision.reader.reading import Picture
from companion.vision.watcher.arrivals import Sign
from companion.vision.watcher.background import Background, Foreground
from companion.vision.watcher.motion import Motion, SeenFrame
from companion.vision.watcher.reads import Reads
from companion.vision.watcher.throws import Throw, Throws
from companion.vision.watcher.trace import trace
from companion.vision.watcher.tracked_die import Stage
from companion.vision.watcher.tracking import Tracker
from companion.vision.watcher.wanted import ANY_THROW, Lying, Wanted

REFRESH_SECONDS = 1.0  # Between comparisons of a still table, which keep up with daylight and drift.
WAKING_SECONDS = 0.3  # A camera that has just started is still finding its exposure.
GAP_SECONDS = 1.5  # A longer wait between frames is an outage, in which anything may have happened.
JUMP_SECONDS = 20  # After a longer one still, the table is new.
SEARCH_SECONDS = 5  # What a slow processor may take to find the size of the dice.
DARKNESS_GAIN, FIRST_LIGHT_GAIN = 0.25, 2.5


class State(StrEnum):
    READY = "ready"
    HAND = "hand"
    ROLLING = "rolling"
    READING = "reading"


class Watcher:
    """For one thread. Time comes only from the frames, so a film gives the same throws at any speed."""

    def __init__(self, reader: Reader, die_size: float | None = None) -> None:
        self._reader, self._given_size = reader, die_size
        self._scene: Scene | None = None
        self._frame = -1

    @property
    def state(self) -> State:
        return self._scene.state if self._scene else State.READY

    @property
    def sign(self) -> Sign | None:
        """Of the last frame only."""
        return self._scene.sign if self._scene else None

    @property
    def die_size(self) -> float | None:
        return self._scene.reads.die_size if self._scene else self._given_size

    @property
    def lying(self) -> Lying:
        """The dice on the table, under an arm or not, as they landed."""
        dice = self._scene.tracker.dice if self._scene else ()
        return {each.number: each.face for each in dice if not each.is_gone and each.stage is not Stage.NEW}

    def see(self, picture: Picture, seconds: float, wanted: Wanted = ANY_THROW) -> Throw | None:
        """Take the next frame. The picture is kept, so the caller must not write on it."""
        self._frame += 1
        now, throw = SeenFrame.of(picture, seconds), None
        if self._scene and self._scene.goes_on_to(now):
            throw = self._scene.see(now, self._frame, wanted)
        else:
            trace("  a new start: what lies there is no throw")
            last, self._scene = self._scene, Scene(now, self._reader, self._given_size, wanted)
            if last and last.has_the_shape_of(now):
                self._scene.take_over(last)
        trace("frame %d: %s", self._frame, self.state)
        return throw

    def unfinished(self) -> Throw | None:
        """The throw that is being waited on, as far as it has come. For the end of a film."""
        return self._scene.throws.conclude(self._frame) if self._scene else None

    def forget(self) -> None:
        """Whatever lies on the table now is not a throw, even if a hand hides it."""
        if self._scene:
            self._scene.forget()


class Scene:
    """All that is known of one table, from its first frame on."""

    def __init__(self, first: SeenFrame, reader: Reader, die_size: float | None, wanted: Wanted) -> None:
        self.state = State.READY
        self.sign: Sign | None = None
        self._motion, self._background = Motion(first), Background(first)
        old_until = None if wanted.uncovering else first.seconds + WAKING_SECONDS
        self.tracker = Tracker(self._background, old_until)
        self.reads = Reads(reader, die_size, self._background, self.tracker)
        self.throws = Throws(self.tracker, self.reads)
        self._compared_at, self._is_idle, self._is_over = first.seconds, False, False

    def goes_on_to(self, now: SeenFrame) -> bool:
        is_in_step = 0 <= now.seconds - self._motion.latest.seconds < JUMP_SECONDS
        return is_in_step and self.has_the_shape_of(now) and not self._is_over

    def has_the_shape_of(self, now: SeenFrame) -> bool:
        return now.picture.shape == self._motion.latest.picture.shape

    def take_over(self, earlier: "Scene") -> None:
        """Dice that still lie where they did may be a hand from which some are to be kept."""
        earlier.forget()
        self.tracker.dice = [each for each in earlier.tracker.dice if each.is_in_view]
        self.reads.die_size = earlier.reads.die_size

    def forget(self) -> None:
        self.tracker.forget(self._motion.latest.seconds)
        self.throws.forget()
        self._is_idle = False

    def see(self, now: SeenFrame, frame: int, wanted: Wanted) -> Throw | None:
        self.sign = None
        last_seen_at = self._motion.latest.seconds if self._is_idle else self._compared_at
        if (seen := self._compare(now)) is None:
            return None
        self.tracker.follow(seen, last_seen_at)
        self.reads.read_if_due(seen, wanted)
        self._background.learn(seen, self.reads.fresh, self.tracker.places_of_the_new(seen))
        throw = self.throws.decide(seen, self._motion.earlier, frame, wanted)
        self.sign = self.throws.sign or (Sign.UNREAD if self.reads.has_given_up else None)
        self.state = self._state_of(seen)
        self._is_idle = self.state is not State.READING and not seen.moving.any() and seen.is_settled
        return throw

    def _compare(self, now: SeenFrame) -> Foreground | None:
        """None if this frame has nothing to tell."""
        last = self._motion.latest.seconds
        if now.seconds - last > (SEARCH_SECONDS if last == self.reads.searched_at else GAP_SECONDS):
            trace("  no frames came for %.1f s", now.seconds - last)
            self._motion, self.throws.resumed_at = Motion(now), now.seconds
            self._compared_at, self._is_idle = last, False
            self._background.mark_unread()
            return None
        if (moving := self._motion.up_to(now)) is None:
            return None
        if self._is_idle and not moving.any() and now.seconds - self._compared_at < REFRESH_SECONDS:
            return None
        if self._is_idle:
            self._background.note_stillness(self._compared_at, last)
        seen = self._background.compare(now, moving, self.reads.die_size, self.tracker.in_view)
        if not DARKNESS_GAIN < seen.gain < FIRST_LIGHT_GAIN:  # The table may come back as it was.
            self._is_over = seen.gain > 1 or now.seconds - self._compared_at > JUMP_SECONDS
            return None
        self._compared_at = now.seconds
        return seen

    def _state_of(self, seen: Foreground) -> State:
        if seen.rolling.any():
            return State.ROLLING
        if self.reads.is_pending or self.throws.is_pending:
            return State.READING
        return State.HAND if seen.moving.any() or seen.cover.reaches_in else State.READY
