"""Where dice meet rules: frames in, moves and questions out."""

import threading
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from companion.messages import Message, Refusal
from companion.referee.moves import Move, Roll, Stop
from companion.store.records import Source
from companion.table.camera import questions
from companion.table.camera.echoes import Echoes
from companion.table.camera.queue import Expect, LastThrow, ThrowQueue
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

IDLE_SECONDS = 180
LONGEST_ROLL_SECONDS = 6
MOST_CHANGES = 100  # That are remembered while no frames come.


@dataclass(frozen=True)
class WatcherSetup:
    """In the corrected picture's pixels. A new setup needs a new watcher."""

    reader: Reader
    die_size: float | None = None
    stop: Spot | None = None  # A die that is placed here says `stop`.


class Croupier:
    """One thread calls `see`, and any may call the rest. `hear` must be told of the table's changes."""

    def __init__(
        self,
        table: LiveTable,
        updates: Updates,
        expect: Expect,
        source: Source = Source.CAMERA,
        seconds: Callable[[], float] = time.monotonic,
    ) -> None:
        self.state = State.READY
        self._table, self._updates, self._lock = table, updates, threading.Lock()
        self._changes: deque[Snapshot] = deque(maxlen=MOST_CHANGES)
        self._queue, self._echoes = ThrowQueue(table, expect, source), Echoes(seconds)
        self._watching: tuple[Watcher, WatcherSetup] | None = None
        self._was_overtaken = False
        self._active_at = self._calm_at = 0.0

    @property
    def last_throw(self) -> LastThrow | None:
        """Until anything else happens at the table."""
        last = self._queue.last
        return last if last and last.version == self._table.version else None

    @property
    def remark(self) -> Message | None:
        return self._queue.remark

    @property
    def secret(self) -> bool:
        prompt = self._table.now.prompt
        return prompt is not None and prompt.secret

    def hear(self, change: Change, now: Snapshot) -> None:
        self._changes.append(now)

    def see(self, picture: Picture, seconds: float, setup: WatcherSetup) -> list[Move]:
        """Returns the moves that this frame played."""
        with self._lock:
            shown, self._queue.played = self._shown(), []
            self._echoes.note_frame(seconds)
            self._catch_up()
            watcher = self._watcher_for(setup)
            wanted = self._wanted(setup, watcher)
        throw = watcher.see(picture, seconds, wanted) if watcher else None
        with self._lock:
            if throw:
                self._receive(throw)
            elif watcher and watcher.sign:
                self._heed(watcher.sign)
            if self._queue.played:
                self._active_at = self._echoes.now
                self._echoes.note_counted(self._queue.played[-1], self._queue.now.version)
            self._follow(watcher.state if watcher else State.READY)
            if self._queue.take_order_to_forget() and watcher:
                watcher.forget()
            if self._shown() != shown:
                self._updates.announce()
            return self._queue.played

    def look_away(self) -> None:
        """No picture is held, and whatever lies there when frames come again is not a throw."""
        self._watching = None

    def dismiss(self) -> None:
        """The throw that is asked about does not count."""
        with self._lock:
            if self.last_throw:  # If not, another screen has just answered.
                self._queue.dismiss()
                self._queue.serve()
        self._updates.announce()

    def name_the_thrower(self, player: str, version: int) -> None:
        with self._lock:
            self._table.now.check(version)
            self._catch_up()
            self._queue.name_the_thrower(player)
        self._updates.announce()

    def refuse_an_echo(self, move: Move) -> None:
        """Somebody who types a throw may not notice that the camera was quicker. They can insist."""
        with self._lock:
            if self.last_throw and self._echoes.take_typed_echo(move, self._table.version):
                raise Refusal(questions.TYPED_TWICE)

    def _shown(self) -> object:
        return self.state, self.remark, id(self._queue.last)

    def _watcher_for(self, setup: WatcherSetup) -> Watcher | None:
        if self.secret:
            self.look_away()
            return None
        watching = self._watching
        if watching is None or watching[1] != setup:
            watching = self._watching = Watcher(setup.reader, setup.die_size), setup
            self._active_at = self._echoes.now
            self._queue.seek_the_hand_anew()
        paused = self._table.now.paused
        if self._queue.take_order_to_forget() or paused:
            watching[0].forget()
        if paused:
            self._active_at = self._echoes.now
        return None if paused else watching[0]

    def _wanted(self, setup: WatcherSetup, watcher: Watcher | None) -> Wanted:
        now = self._queue.now
        throwing = now.prompt.throwing if now.prompt else None
        hand = self._queue.hand(watcher.lying if watcher else {})
        return Wanted(
            count=throwing.count if throwing and not self._queue.is_backed_up else None,
            letters=None if throwing and throwing.letters else False,
            uncovering=bool(throwing and throwing.uncovered) and now.change is Change.MOVE,
            mending=True,
            stop=setup.stop,
            count_beside=hand.count_beside if hand and not self._queue.is_backed_up else None,
            is_a_guess=bool(hand and hand.missing),
        )

    def _catch_up(self) -> None:
        """With what the tablets have done."""
        heard = [self._changes.popleft() for _ in range(len(self._changes))]
        for version, now in {now.version: now for now in (*heard, self._table.now)}.items():
            if version > self._queue.now.version and _is_a_robots_move(now):
                self._queue.follow_a_robot(now)
                self._active_at = self._echoes.now
            elif version > self._queue.now.version:
                move = now.match.calls[-1].move if now.match and now.change is Change.MOVE else None
                is_unseen = isinstance(move, Roll) and self._echoes.note_typed(move)
                self._queue.follow(now, move, is_unseen)
                self._active_at = self._echoes.now
                if move is None or isinstance(move, Roll):
                    self._was_overtaken = self.state is State.ROLLING
        self._queue.serve()

    def _receive(self, throw: Throw) -> None:
        doubt = None
        if self._echoes.take_seen_echo(throw):
            self._queue.must_forget = True
            return
        if throw.was_missed:
            doubt = questions.MISSED
        elif self._was_overtaken:
            doubt = questions.OVERTAKEN
        elif self._is_idle:
            doubt = questions.AFTER_A_BREAK
        self._was_overtaken = False
        self._queue.add(throw, doubt)

    @property
    def _is_idle(self) -> bool:
        return self._echoes.now - self._active_at > IDLE_SECONDS

    def _heed(self, sign: Sign) -> None:
        queue, prompt = self._queue, self._queue.now.prompt
        if not prompt or queue.is_waiting:  # To stop now would lose the throw in question.
            return
        if sign is Sign.ON_THE_SPOT and prompt.may_end_the_turn and not self._is_idle:
            queue.remark = None
            queue.play(Stop())
        elif not (sign is Sign.MOVED and prompt.aside):
            queue.remark = questions.SIGNS[sign]

    def _follow(self, state: State) -> None:
        self.state, queue = state, self._queue
        if state is not State.ROLLING:
            self._calm_at = self._echoes.now
            queue.remark = None if queue.remark is questions.RESTLESS else queue.remark
            self._was_overtaken &= state is not State.READY
        elif self._echoes.now - self._calm_at > LONGEST_ROLL_SECONDS:
            queue.remark = questions.RESTLESS
        elif not queue.is_waiting:
            queue.last = None


def _is_a_robots_move(now: Snapshot) -> bool:
    """And not a redo, which may bring several."""
    moves = now.match.moves[-2:] if now.match and now.change is Change.MOVE else []
    return [move.source for move in moves if move.version == now.version] == [Source.ROBOT]
