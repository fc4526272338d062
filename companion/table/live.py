"""The game on the table. Every change takes its turn, is saved, and only then is announced."""

import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from enum import StrEnum, auto

from msgspec.structs import replace

from companion.messages import Message, Refusal, msg, nmsg
from companion.referee.game import Setup
from companion.referee.moves import Move, Stop
from companion.referee.notation import parse_move
from companion.referee.prompts import IllegalMove, Prompt
from companion.referee.referee import Referee, State
from companion.store.records import GameRecord, MoveRecord, Source
from companion.store.store import Store
from companion.table.clocks import Clock
from companion.table.records import brought_up_to, new_record, played, resumed


class Stale(Refusal):
    """The request was made of a table that has since changed."""


class WouldDrop(Refusal):
    """A correction after which some later moves no longer fit."""

    def __init__(self, count: int) -> None:
        super().__init__(
            nmsg(
                "{n} later move no longer fits and will be dropped.",
                "{n} later moves no longer fit and will be dropped.",
                count,
            )
        )
        self.count = count


class Change(StrEnum):
    START = auto()
    MOVE = auto()
    UNDO = auto()
    CORRECTION = auto()
    END = auto()


@dataclass
class Match:
    """One playing of a game. `moves` runs parallel to the referee's calls."""

    number: int
    record: GameRecord
    referee: Referee
    moves: list[MoveRecord]
    clock: Clock

    @property
    def prompt(self) -> Prompt | None:
        return None if self.record.ended_early else self.referee.prompt

    def state(self) -> State:
        state = self.record.state
        return {**state, "over": True, "turn": None, "dice": 0} if self.record.ended_early else state

    def rewound(self, moves: int) -> Referee:
        return Referee(self.referee.setup, self.referee.moves[:moves])


class LiveTable:
    """Hold `lock` to read more than one thing. It is a condition, which is notified of all news."""

    def __init__(self, store: Store, now: Callable[[], float] = time.monotonic) -> None:
        self.store = store
        self.lock = threading.Condition()
        self.news = 0  # Counts the changes and, unlike `version`, also what is no part of the game.
        self.change = Change.START
        self.paused = False
        self.notices: list[Message] = []
        self._now = now
        self.version, number = store.live()
        # A restored backup has an old version. The date lifts the next one past all that were handed out.
        self._lowest_next_version = time.time_ns() // 1_000_000
        self.match = self._resume(number) if number else None
        self._run_clock()

    def announce(self) -> None:
        with self.lock:
            self.news += 1
            self.lock.notify_all()

    def start(self, setup: Setup, version: int | None = None, simulated: bool = False) -> None:
        with self.lock:
            self._check(self.version if version is None else version)
            referee = Referee(setup)
            record = new_record(referee, simulated)
            number = self.store.start(self._next_version, record)
            assert number is not None
            self.match, self.paused = Match(number, record, referee, [], Clock(now=self._now)), False
            self._changed(Change.START)

    def play(self, move: Move, version: int, source: Source = Source.TABLET) -> None:
        with self.changing(version) as match:
            self._play(match, move, source, undone=())

    def undo(self, version: int) -> None:
        with self.changing(version) as match:
            if match.record.ended_early:
                self._save(match, Change.UNDO, replace(match.record, ended_early=False), match.referee)
                return
            if not match.moves:
                raise Refusal(msg("There is no move to take back."))
            last = match.moves[-1]
            record = replace(match.record, undone=[*match.record.undone, (last.text, last.source)])
            self._save(match, Change.UNDO, record, match.rewound(len(match.moves) - 1))

    def redo(self, version: int) -> None:
        with self.changing(version) as match:
            if not match.record.undone:
                raise Refusal(msg("There is no move to play again."))
            *undone, (text, source) = match.record.undone
            self._play(match, parse_move(text), source, undone)

    def correct(self, number: int, move: Move, version: int, insert: bool = False, may_drop: int = 0) -> None:
        """Puts the move in place of the one so numbered, or else before it, and replays those that follow."""
        with self.changing(version) as match:
            if not 1 <= number <= len(match.moves):
                raise Refusal(msg("There is no move {number}.", number=number))
            referee = match.rewound(number - 1)
            replayed = [played(referee, move, Source.TABLET, self._next_version)]
            later = match.moves[number - 1 if insert else number :]
            with suppress(IllegalMove):
                for old in later:
                    replayed.append(played(referee, parse_move(old.text), old.source, self._next_version))
            if (dropped := 1 + len(later) - len(replayed)) > may_drop:
                raise WouldDrop(dropped)
            self._save(match, Change.CORRECTION, replace(match.record, undone=()), referee, replayed)

    def end(self, version: int) -> None:
        with self.changing(version) as match:
            self._require_play(match)
            self._save(match, Change.END, replace(match.record, ended_early=True), match.referee)

    def pause(self, paused: bool) -> None:
        with self.lock:
            self.paused = paused
            self._run_clock()
            self.announce()

    def seconds_left(self) -> float | None:
        with self.lock:
            return (
                self.match.clock.seconds_left(self.match.referee)
                if self.match and self.match.prompt
                else None
            )

    def call_time(self) -> None:
        """Says `stop` if the time is up. Not after an undo, which would be impossible to make otherwise."""
        with self.lock, suppress(Refusal):
            if self.seconds_left() == 0 and not self.paused and not self._clock_was_overruled():
                self.play(Stop(), self.version, Source.CLOCK)

    @contextmanager
    def changing(self, version: int) -> Iterator[Match]:
        with self.lock:
            self._check(version)
            if self.match is None:
                raise Refusal(msg("No game is on."))
            yield self.match

    @property
    def _next_version(self) -> int:
        return max(self.version + 1, self._lowest_next_version)

    def _check(self, version: int) -> None:
        if version != self.version:
            raise Stale(msg("The table has just changed. Have another look."))

    def _require_play(self, match: Match) -> None:
        if match.prompt is None:
            raise IllegalMove(msg("The game is over."))

    def _play(self, match: Match, move: Move, source: Source, undone: Sequence[tuple[str, Source]]) -> None:
        self._require_play(match)
        new = played(match.referee, move, source, self._next_version)
        simulated = match.record.simulated or source is Source.SIMULATION
        try:
            self._save(
                match,
                Change.MOVE,
                replace(match.record, undone=undone, simulated=simulated),
                match.referee,
                [new],
            )
        except BaseException:
            match.referee = match.rewound(len(match.moves))
            raise

    def _save(
        self,
        match: Match,
        change: Change,
        record: GameRecord,
        referee: Referee,
        new: Sequence[MoveRecord] = (),
    ) -> None:
        """The referee's last moves are `new`, and its earlier ones are already stored."""
        kept = len(referee.calls) - len(new)
        record = replace(brought_up_to(record, referee), seconds_played=match.clock.seconds)
        self.store.save(self._next_version, match.number, record, kept, new)
        match.record, match.referee, match.moves[kept:] = record, referee, new
        match.clock.note_change(referee, taken_back=change is not Change.MOVE)
        self._changed(change)

    def _changed(self, change: Change) -> None:
        self.version, self.change = self._next_version, change
        self._run_clock()
        self.announce()

    def _run_clock(self) -> None:
        if self.match:
            self.match.clock.run(self.match.prompt is not None and not self.paused)

    def _clock_was_overruled(self) -> bool:
        """A game clock that has run out stays at zero. The time to think starts anew."""
        match = self.match
        return bool(match and match.record.undone and "minutes" in match.record.options)

    def _resume(self, number: int) -> Match | None:
        record, moves = self.store.game(number), self.store.moves(number)
        if record and (referee := resumed(record, moves)):
            return Match(number, record, referee, moves, Clock(record.seconds_played, self._now))
        self.notices.append(
            msg("The rules of the last game have been corrected since. It is kept in the history.")
        )
        self.store.start(self._next_version, None)
        self.version = self._next_version
        return None
