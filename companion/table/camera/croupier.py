"""Where dice meet rules: frames in, moves and questions out. Its only clock is the frames'."""

import threading
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from math import inf

from companion.messages import Message, Refusal
from companion.referee.moves import Dice, Keep, Move, Roll, Stop
from companion.referee.offers import Throwing
from companion.referee.prompts import Prompt
from companion.store.records import Source
from companion.table.camera import questions
from companion.table.camera.keeps import Hand
from companion.table.camera.questions import Question
from companion.table.game.live import LiveTable
from companion.table.game.snapshot import Change, Snapshot
from companion.table.updates import Updates
from companion.vision.reader.reader import Reader
from companion.vision.reader.reading import Picture
from companion.vision.tray.geometry import Spot
from companion.vision.watcher.arrivals import Sign
from companion.vision.watcher.throws import Throw
from companion.vision.watcher.wanted import Wanted
from companion.vision.watcher.watcher import State, Watcher

# All in seconds.
IDLE = 180
LONGEST_ROLL = 6
TYPING = 6


@dataclass(frozen=True)
class WatcherSetup:
    """In the corrected picture's pixels. A new setup needs a new watcher."""

    reader: Reader
    die_size: float | None = None
    stop: Spot | None = None  # A die that is placed here says `stop`.


@dataclass(frozen=True)
class LastThrow:
    """The last throw, and what must be asked if it could not simply be played."""

    throw: Throw
    version: int
    question: Question | None = None
    kept: Dice | None = None  # The best guess, when that is the question.


class Croupier:
    """One thread calls `see`, and any may call the rest. `hear` must be told of the table's changes."""

    def __init__(
        self,
        table: LiveTable,
        updates: Updates,
        expect: Callable[[Throw | None, int], None],
        source: Source = Source.CAMERA,
    ) -> None:
        """`expect` is told of the throw that the move after a version stands for."""
        self.state = State.READY
        self.remark: Message | None = None
        self._table, self._updates, self._expect, self._source = table, updates, expect, source
        self._lock = threading.Lock()
        self._now = table.now  # As far as it has caught up.
        self._changes: deque[Snapshot] = deque(maxlen=100)
        self._last: LastThrow | None = None
        self._hand: Hand | None = None
        self._held: Throw | None = None
        self._doubt: Message | None = None  # Why the next throw is to be confirmed.
        self._watcher: Watcher | None = None
        self._setup: WatcherSetup | None = None
        self._seconds = self._active_at = self._calm_at = 0.0
        self._counted_at = -inf
        self._begin_a_move(self._now)

    @property
    def last_throw(self) -> LastThrow | None:
        """Until anything else happens at the table."""
        return self._last if self._last and self._last.version == self._table.version else None

    @property
    def secret(self) -> bool:
        """Dice under a cup are nobody's business until they are challenged."""
        prompt = self._table.now.prompt
        return prompt is not None and prompt.secret

    def hear(self, change: Change, now: Snapshot) -> None:
        self._changes.append(now)

    def see(self, picture: Picture, seconds: float, setup: WatcherSetup) -> list[Move]:
        self._played: list[Move] = []
        with self._lock:
            self._seconds, shown = seconds, self._shown()
            self._catch_up()
            watcher, wanted, prompt = self._watching(setup), self._wanted(setup), self._now.prompt
        throw = watcher.see(picture, seconds, wanted) if watcher else None
        with self._lock:
            if throw and prompt:
                self._receive(throw, prompt)
            elif watcher and watcher.sign and prompt and self._version == self._table.version:
                self._heed(watcher.sign, prompt)
            self._follow(watcher.state if watcher else State.READY)
            if self._shown() != shown:
                self._updates.announce()
        return self._played

    def look_away(self) -> None:
        """No picture is held, and whatever lies there when frames come again is not a throw."""
        self._watcher = None

    def dismiss(self) -> None:
        with self._lock:
            self._forget()
            self._expect(None, self._version)
        self._updates.announce()

    def refuse_an_echo(self, move: Move) -> None:
        """Somebody who types a throw may not notice that the camera was quicker. They can insist."""
        match, is_recent = self._table.match, self._seconds - self._counted_at < TYPING
        last = match.calls[-1].move if match and is_recent and self.last_throw else None
        if isinstance(last, Roll) and isinstance(move, Roll) and sorted(last.dice) == sorted(move.dice):
            self._counted_at = -inf
            raise Refusal(questions.TYPED_TWICE)

    @property
    def _version(self) -> int:
        return self._now.version

    @property
    def _is_asking(self) -> bool:
        return self._last is not None and self._last.question is not None

    def _shown(self) -> object:
        return self.state, self.remark, id(self._last)

    def _watching(self, setup: WatcherSetup) -> Watcher | None:
        if self.secret:
            self.look_away()
            return None
        if self._watcher is None or self._setup != setup:
            self._setup, self._active_at = setup, self._seconds
            self._watcher = Watcher(setup.reader, setup.die_size)
        if self._table.now.paused:
            self._watcher.forget()
            self._active_at = self._seconds
            return None
        return self._watcher

    def _wanted(self, setup: WatcherSetup) -> Wanted:
        throwing = self._now.prompt.throwing if self._now.prompt else None
        return Wanted(
            count=throwing.count if throwing else None,
            letters=None if throwing and throwing.letters else False,
            uncovering=bool(throwing and throwing.uncovered) and self._now.change is Change.MOVE,
            mending=True,
            stop=setup.stop,
            count_beside=self._hand.count_beside if self._hand else None,
        )

    def _catch_up(self) -> None:
        """With what the tablets have done."""
        heard = [self._changes.popleft() for _ in range(len(self._changes))]
        by_version = {now.version: now for now in (*heard, self._table.now)}
        changes = [now for version, now in by_version.items() if version > self._version]
        if not changes:
            return
        news = [
            now.match.calls[-1].move for now in reversed(changes) if now.change is Change.MOVE and now.match
        ]
        held, was_asked = self._held, self._is_asking
        self._begin_a_move(changes[-1])
        if len(news) < len(changes) or any(isinstance(move, Roll) for move in news):
            self._forget()
            self._doubt = questions.OVERTAKEN if self.state is State.ROLLING else None
            return
        was_answered = was_asked and isinstance(news[0], Keep)
        if (was_asked or held) and not was_answered:
            self._forget()
        if held and self._now.prompt:
            self._call(held, self._now.prompt, None if was_answered else questions.TOO_EARLY)

    def _begin_a_move(self, now: Snapshot) -> None:
        self._now, self._active_at = now, self._seconds
        self._last = self._held = self._hand = None
        match, prompt = now.match, now.prompt
        if match and prompt and prompt.keeping:
            pieces = self._watcher.pieces if self._watcher else ()
            self._hand = Hand(prompt.keeping, pieces, aside=match.calls[-1].prompt.aside)

    def _forget(self) -> None:
        self._last = self._held = self.remark = None
        if self._watcher:
            self._watcher.forget()

    def _receive(self, throw: Throw, prompt: Prompt) -> None:
        """`prompt` is the one at which the dice landed."""
        doubt = self._doubt or (questions.AFTER_A_BREAK if self._is_idle else None)
        self._doubt = self._held = self._last = self.remark = None
        self._counted_at = -inf
        if self._version == self._table.version or prompt.is_blind:
            self._call(throw, prompt, doubt)
        else:  # A tap came while it was read, and the next frame will see what that was.
            self._held = throw

    @property
    def _is_idle(self) -> bool:
        return self._seconds - self._active_at > IDLE

    def _call(self, throw: Throw, prompt: Prompt, doubt: Message | None) -> None:
        if prompt.is_blind:
            self._forget()
            self.remark = questions.VOID
        elif prompt.throwing:
            self._call_the_dice(questions.as_written(throw, prompt.throwing), prompt.throwing, doubt)
        elif self._hand:
            self._call_the_keep(throw, self._hand, doubt)
        else:
            self._held, self._last, self.remark = throw, LastThrow(throw, self._version), questions.HELD

    def _call_the_keep(self, throw: Throw, hand: Hand, doubt: Message | None) -> None:
        kept = hand.kept(self._watcher.pieces if self._watcher else ())
        if kept is not None and hand.offer.thrown_after(kept) != len(throw.reading.dice):
            kept = None
        if kept is None or doubt or not throw.is_plain:
            self._held, self._last = throw, LastThrow(throw, self._version, questions.WHICH_WERE_KEPT, kept)
        elif self._play(Keep(kept)) and self._now.prompt:
            self._call(throw, self._now.prompt, None)

    def _call_the_dice(self, throw: Throw, offer: Throwing, doubt: Message | None) -> None:
        question, self.remark = questions.question_about(throw, offer, doubt), None
        self._expect(throw, self._version)
        if not question and self._play(Roll(tuple(throw.reading.faces))):
            self._counted_at = self._seconds
            if not throw.reading.sure:  # It was short until a keep was tapped, and must not be added to.
                self._forget()
        self._last = LastThrow(throw, self._version, question)

    def _heed(self, sign: Sign, prompt: Prompt) -> None:
        if self._is_asking:  # To stop now would lose the throw in question.
            return
        if sign is Sign.ON_THE_SPOT and prompt.allows(Stop()) and not self._is_idle:
            self._forget()
            self._play(Stop())
        elif not (sign is Sign.MOVED and prompt.aside):
            self.remark = questions.SIGNS[sign]

    def _play(self, move: Move) -> bool:
        try:
            now = self._table.play(move, self._version, self._source)
        except Refusal as refusal:  # The disk may be full.
            self.remark = refusal.message
            return False
        self._played.append(move)
        self._begin_a_move(now)
        return True

    def _follow(self, state: State) -> None:
        self.state = state
        if state is not State.ROLLING:
            self._calm_at = self._seconds
            self.remark = None if self.remark is questions.RESTLESS else self.remark
            self._doubt = None if state is State.READY else self._doubt
        elif self._seconds - self._calm_at > LONGEST_ROLL:
            self.remark = questions.RESTLESS
        elif self._last and not self._last.question:
            self._last = None
