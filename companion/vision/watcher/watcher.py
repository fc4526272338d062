"""Frames to throws: gather the evidence, weigh it, and report each throw once."""

from math import inf

from companion.vision.reader.reader import Reader
from companion.vision.reader.reading import Picture
from companion.vision.watcher.evidence import State
from companion.vision.watcher.throws import Throw
from companion.vision.watcher.trace import trace
from companion.vision.watcher.tracking.motion import SeenFrame
from companion.vision.watcher.tracking.observer import Observer
from companion.vision.watcher.wanted import ANY_THROW, Wanted
from companion.vision.watcher.weighing.judge import Judge, Verdict

SHORTEST_STEP_SECONDS = 0.01  # In frames that are any closer, rolling dice seem to lie still.


class Watcher:
    """Finds throws in frames, on one thread. Time comes only from the frames, so speed changes nothing."""

    def __init__(self, reader: Reader, die_size: float | None = None) -> None:
        self.observer: Observer | None = None
        self.judge = Judge()
        self.picture: Picture | None = None  # The last in which all the new dice were in view.
        self._reader, self._given_size = reader, die_size
        self._frame, self._seen_at, self._must_restart = -1, -inf, False

    @property
    def state(self) -> State:
        return self.judge.state

    @property
    def die_size(self) -> float | None:
        return self.observer.reads.die_size if self.observer else self._given_size

    def see(self, picture: Picture, seconds: float, wanted: Wanted = ANY_THROW) -> Verdict:
        """Takes the next frame, and returns any verdict. The picture is kept, so do not write on it."""
        self._frame += 1
        if 0 < seconds - self._seen_at < SHORTEST_STEP_SECONDS:
            return None
        self._seen_at = seconds
        now, verdict = SeenFrame(picture, seconds), None
        if self.observer and self.observer.can_continue_with(now) and not self._must_restart:
            evidence = self.observer.see(now, wanted)
            is_whole = all(each.is_in_view for each in evidence.tracks if self.judge.is_new(each))
            self.picture = picture if is_whole or self.picture is None else self.picture
            verdict = self.judge.weigh(evidence, wanted)
        else:
            verdict = self.unfinished()
            self._start_with(now)
        trace("frame %d: %s", self._frame, self.state)
        return verdict

    def unfinished(self) -> Throw | None:
        """The throw that is being waited on, as far as it has come. For when the frames end."""
        verdict = self.judge.conclude()
        return verdict if isinstance(verdict, Throw) else None

    def restart(self) -> None:
        """Starts afresh at the next frame, so that whatever lies there then is not a throw."""
        self.judge.forget()
        self._must_restart = True

    def _start_with(self, first: SeenFrame) -> None:
        trace("  a new start: what lies there is no throw")
        last, self.observer = self.observer, Observer(first, self._reader, self._given_size)
        self.judge, self._must_restart = Judge(), False
        if last and last.shape == self.observer.shape:
            self.observer.reads.die_size = last.reads.die_size
