"""Turns throws into moves: sends frames and taps to the state machine, and carries out its effects."""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from msgspec import structs

from companion.messages import Message, Refusal
from companion.referee.moves import Move
from companion.store.faults import StoreFault
from companion.store.records import Source
from companion.table.camera import events
from companion.table.camera.clock import FrameClock
from companion.table.camera.expecting import wanted_at
from companion.table.camera.ledger import Ledger
from companion.table.camera.machine import step
from companion.table.camera.questions import Question
from companion.table.camera.taps import comes_after_those_waiting
from companion.table.game.live import LiveTable
from companion.table.game.snapshot import Change, Snapshot
from companion.table.learning.corrections import PicturedThrow
from companion.table.updates import Updates
from companion.vision.reader.reader import Reader
from companion.vision.reader.reading import Picture
from companion.vision.tray.geometry import Spot
from companion.vision.watcher.evidence import State
from companion.vision.watcher.throws import Throw
from companion.vision.watcher.wanted import ANY_THROW
from companion.vision.watcher.watcher import Watcher
from companion.vision.watcher.weighing.judge import Verdict

SETTING = "croupier"
SILENT_SECONDS = 0.5  # Without a frame, after which the throws that wait are played by the clock.


@dataclass(frozen=True)
class WatcherSetup:
    """What a watcher is built from, in the corrected picture's pixels. A new setup needs a new watcher."""

    reader: Reader
    die_size: float | None = None
    stop: Spot | None = None  # A die that is placed here says `stop`.

    def watcher(self) -> Watcher:
        return Watcher(self.reader, self.die_size)


@dataclass(frozen=True)
class LastThrow:
    """The last throw, and what must be asked if it could not simply be played."""

    throw: Throw
    picture: Picture | None  # Pictures are never saved, so a throw has none after a restart.
    question: Question | None
    version: int  # Of the table that it is shown for.


Expect = Callable[[PicturedThrow | None, int], None]  # Takes a throw, and the version before its move.


class Croupier:
    """Turns throws into moves. One thread at a time may call `see` and `look_away`, and any the rest."""

    def __init__(
        self,
        table: LiveTable,
        updates: Updates,
        expect: Expect,
        seconds: Callable[[], float] = time.monotonic,
    ) -> None:
        self.state = State.READY
        self.source: Source | None = Source.CAMERA  # None while all throws are typed.
        self._table, self._updates, self._expect, self._lock = table, updates, expect, threading.Lock()
        self._ledger = self._saved = table.store.setting(SETTING, Ledger) or Ledger()
        self._now, self._clock = table.now, FrameClock(seconds, self._ledger.seconds)
        self._changes = deque[Snapshot]()
        self._watching: tuple[Watcher, WatcherSetup] | None = None
        self._pictures: dict[int, Picture | None] = {}  # By the number of the throw.
        self._forgotten: list[int | None] = []
        self._must_conclude = False
        self._played: list[Move] = []
        self._wanted, self._must_serve = (self._ledger, ANY_THROW), False
        table.subscribe(self._on_change)

    @property
    def last_throw(self) -> LastThrow | None:
        """The throw that is shown, until anything else happens at the table."""
        ledger = self._ledger
        if ledger.shown and ledger.version == self._table.version:
            return LastThrow(
                ledger.shown, self._pictures.get(ledger.shown.number), ledger.question, ledger.version
            )
        return None

    @property
    def remark(self) -> Message | None:
        return self._ledger.remark

    @property
    def secret(self) -> bool:
        prompt = self._table.now.prompt
        return prompt is not None and prompt.secret

    def see(self, picture: Picture, seconds: float, setup: WatcherSetup) -> list[Move]:
        """Shows a frame to the watcher, and returns the moves that it led to."""
        with self._synced():
            self._clock.note_frame(seconds)
            self._played = []
            if self._must_conclude:
                self._conclude()
            self._serve()
            watcher = self._watcher_for(setup)
        verdict = watcher.see(picture, seconds, self._wanted[1]) if watcher else None
        with self._synced():
            self._take(verdict, watcher)
            self.state = watcher.state if watcher else State.READY
            self._handle(events.Tick(self._clock.now, self.state))
            self._serve()
            return self._played

    def look_away(self) -> None:
        """Stops watching and drops the watcher. Dice that lie there when frames resume are not a throw."""
        with self._synced():
            self._conclude()
            self._watching, self.state = None, State.READY

    def keep_time(self) -> None:
        """Plays the waiting throws when no frames come to do it."""
        if self._clock.silence > SILENT_SECONDS:
            with self._synced():
                self._serve()

    def answer(self, throw: int, option: int | None) -> None:
        """Settles the question about a throw by one of its options, or with None as not counted."""
        with self._synced():
            self._handle(events.Answered(throw, option))
            self._serve()

    def name_the_thrower(self, throw: int, player: str) -> None:
        with self._synced():
            self._handle(events.Named(throw, player))
            self._serve()

    def check_typed(self, move: Move) -> None:
        """Plays the waiting throws that come before a typed move, and may refuse that move."""
        with self._synced():
            if comes_after_those_waiting(self._ledger, move, self._now):
                self._serve()
            self._handle(events.Typing(move))

    def _on_change(self, change: Change, now: Snapshot) -> None:
        if change is not Change.ASIDE:
            self._changes.append(now)

    @contextmanager
    def _synced(self) -> Iterator[None]:
        """Takes the lock and catches up with the table. Afterwards saves and announces any change."""
        with self._lock:
            shown = self._shown()
            try:
                self._catch_up()
                yield
            finally:
                self._save()
                if self._shown() != shown:
                    self._updates.announce()

    def _shown(self) -> object:
        return self.state, self._ledger.remark, self._ledger.shown, self._ledger.question

    def _catch_up(self) -> None:
        self._ledger = self._ledger.but(seconds=self._clock.now)
        latest = self._table.now
        heard = [self._changes.popleft() for _ in range(len(self._changes))]
        for now in (*heard, latest):
            if now.version >= self._now.version:
                self._now = now
            if self._now.version != self._ledger.version:
                self._handle(events.Changed(self.state in (State.ROLLING, State.READING)))
        if not self.source:
            self._ledger = self._ledger.but(typed=())

    def _conclude(self) -> None:
        self._must_conclude = False
        if self._watching:
            watcher = self._told_to_forget(self._watching[0])
            self._take(watcher.unfinished(), watcher)

    def _take(self, verdict: Verdict, watcher: Watcher | None) -> None:
        if isinstance(verdict, Throw) and watcher:
            is_simulated = self.source is Source.SIMULATION
            throw = structs.replace(verdict, arm=None) if is_simulated else verdict  # The arm is nobody's.
            self._pictures[throw.number] = watcher.picture
            if not self._was_forgotten(throw):
                self._handle(events.Seen(throw, self._clock.may_lag, is_simulated))
        elif verdict and not isinstance(verdict, Throw):
            self._handle(verdict)

    def _was_forgotten(self, throw: Throw) -> bool:
        """Whether the table was undone or begun anew while the frame that brought this throw was read."""
        return None in self._forgotten and not self._ledger.was_overtaken

    def _serve(self) -> None:
        while self._must_serve and not self._now.paused:
            self._must_serve = False
            self._handle(events.Serve())

    def _handle(self, event: events.Event) -> None:
        self._must_serve |= not isinstance(event, events.Tick | events.Serve | events.Typing)
        self._ledger, effects = step(self._ledger, event, self._now)
        for effect in effects:
            match effect:
                case events.Play(move):
                    self._play(move)
                case events.Forget(number) if self._watching:
                    self._forgotten.append(number)
                case events.Conclude():
                    self._must_conclude = True
                case events.Expect(throw):
                    picture = self._pictures.get(throw.number) if throw else None
                    pictured = (
                        PicturedThrow(throw.reading, picture) if throw and picture is not None else None
                    )
                    self._expect(pictured, self._now.version)
                case events.Refuse(message):
                    raise Refusal(message)

    def _play(self, move: Move) -> None:
        try:
            self._now = self._table.play(move, self._now.version, self.source or Source.CAMERA)
        except Refusal as refusal:
            if self._now.version == self._table.version:  # If not, it is tried again after that change.
                self._handle(events.Refused(refusal.message))
        else:
            self._played.append(move)
            self._handle(events.Played(move))

    def _watcher_for(self, setup: WatcherSetup) -> Watcher | None:
        ledger, (known, wanted) = self._ledger, self._wanted
        if self.secret or self._now.paused or not self._watching or self._watching[1] != setup:
            self._ledger = ledger.but(active_at=ledger.seconds)
        if self.secret:
            self._watching = None
            return None
        if not self._watching or self._watching[1] != setup:
            self._watching = setup.watcher(), setup
        watcher = self._told_to_forget(self._watching[0])
        if self._now.paused:
            watcher.restart()
            return None
        if _lasting(known) != _lasting(ledger) or known.question != ledger.question or wanted is ANY_THROW:
            wanted = wanted_at(self._now, ledger, setup.stop)
        self._wanted = ledger, structs.replace(wanted, stop=setup.stop)
        return watcher

    def _told_to_forget(self, watcher: Watcher) -> Watcher:
        while self._forgotten:
            watcher.judge.forget(self._forgotten.pop(0))
        return watcher

    def _save(self) -> None:
        ledger, saved = self._ledger, self._saved
        numbers = {each.throw.number for each in ledger.waiting} | {ledger.shown and ledger.shown.number}
        self._pictures = {number: each for number, each in self._pictures.items() if number in numbers}
        if (self.source or saved.waiting) and _lasting(ledger) != _lasting(saved):
            self._saved = ledger
            with suppress(StoreFault):  # A full disk is reported when a move is saved.
                self._table.store.set(SETTING, ledger)


def _lasting(ledger: Ledger) -> object:
    """The part of a ledger that does not change with every frame."""
    return ledger.version, ledger.waiting, ledger.typed
