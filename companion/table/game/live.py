"""The game on the table. Every change takes its turn, is saved, and only then is published."""

import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import replace

from msgspec import structs

from companion.messages import Message, Refusal, msg, nmsg
from companion.referee.game import Setup
from companion.referee.moves import Move, Stop
from companion.referee.notation import parse_move
from companion.referee.prompts import IllegalMove, Prompt
from companion.referee.referee import Referee
from companion.store.backups import Spare
from companion.store.database import check
from companion.store.records import Ending, GameRecord, Line, Mend, MoveRecord, Source
from companion.store.store import Store
from companion.table.game.clocks import Clock
from companion.table.game.records import brought_up_to, new_record, played, resumed
from companion.table.game.snapshot import Change, Match, Snapshot

Subscriber = Callable[[Change, Snapshot], object]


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


class LiveTable:
    """Read `now` once to learn several things of one moment. Each change returns the snapshot after it."""

    def __init__(self, store: Store, seconds: Callable[[], float] = time.monotonic) -> None:
        self.store = store
        self.notices: list[Message] = []  # What happened on opening.
        self._lock = threading.RLock()
        self._subscribers: list[Subscriber] = []
        self._clock = Clock(seconds)
        self.now = Snapshot(store.live()[0])
        # A restored backup has an old version. The date lifts the next one past all that were handed out.
        self._lowest_next_version = time.time_ns() // 1_000_000
        self._take_up()

    @property
    def version(self) -> int:
        return self.now.version

    @property
    def match(self) -> Match | None:
        return self.now.match

    def subscribe(self, subscriber: Subscriber) -> None:
        """It hears of every change, in order. The table waits for it, so it must be quick."""
        self._subscribers.append(subscriber)

    def start(self, setup: Setup, version: int | None = None, simulated: bool = False) -> Snapshot:
        with self._lock:
            self.now.check(self.version if version is None else version)
            referee = Referee(setup)
            record = new_record(referee, simulated)
            number = self.store.start(self._next_version, record)
            assert number is not None
            self._referee = referee
            self._clock.reset()
            match = Match.of(number, record, (), referee)
            return self._publish(Change.START, Snapshot(self._next_version, match))

    def play(self, move: Move, version: int, source: Source = Source.TABLET) -> Snapshot:
        with self._lock:
            return self._play(self.now.match_at(version), move, source, undone=())

    def undo(self, version: int) -> Snapshot:
        with self._lock:
            match = self.now.match_at(version)
            if match.record.ended_early:
                return self._save(match, Change.UNDO, structs.replace(match.record, ended_early=False))
            if not match.moves:
                raise Refusal(msg("There is no move to take back."))
            last = match.moves[-1]
            record = structs.replace(match.record, undone=[*match.record.undone, (last.text, last.source)])
            return self._save(match, Change.UNDO, record, match.rewound(len(match.moves) - 1))

    def redo(self, version: int) -> Snapshot:
        with self._lock:
            match = self.now.match_at(version)
            if not match.record.undone:
                raise Refusal(msg("There is no move to play again."))
            *undone, step = match.record.undone
            assert isinstance(step, tuple)
            return self._play(match, parse_move(step[0]), step[1], undone)

    def correct(
        self, number: int, move: Move, version: int, insert: bool = False, may_drop: int = 0
    ) -> Snapshot:
        """Puts the move in place of the one so numbered, or else before it, and replays those that follow."""
        with self._lock:
            match = self.now.match_at(version)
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
            return self._save(
                match, Change.CORRECTION, structs.replace(match.record, undone=()), referee, replayed
            )

    def end(self, version: int) -> Snapshot:
        with self._lock:
            match = self.now.match_at(version)
            _require_play(match.prompt)
            return self._save(match, Change.END, structs.replace(match.record, ended_early=True))

    def pause(self, paused: bool) -> None:
        with self._lock:
            self._publish(Change.PAUSE, replace(self.now, paused=paused))

    def seconds_left(self) -> float | None:
        with self._lock:
            prompt = self.now.prompt
            return self._clock.seconds_left(prompt.time_limit) if prompt and prompt.time_limit else None

    def call_time(self) -> None:
        """Says `stop` if the time is up. Not after an undo, which would be impossible to make otherwise."""
        with self._lock, suppress(Refusal):
            if self.seconds_left() == 0 and not self.now.paused and not self._clock_was_overruled():
                self.play(Stop(), self.version, Source.CLOCK)

    @contextmanager
    def reloading(self, version: int | None = None) -> Iterator[int]:
        """Holds the table while the store is changed under it, then takes up the game that is live there.

        It yields the version under which the change is to be written.
        """
        with self._lock:
            self.now.check(self.version if version is None else version)
            yield self._next_version
            self._take_up()

    def move_to(self, spare: Spare) -> Message:
        """Replaces a damaged database. The game is still whole in memory, so it goes on as it was."""
        with self._lock:
            with closing(Store(spare.folder)) as store:
                match, (_, number) = self.match, store.live()
                if match is None or match.number != number:
                    number = store.start(self.version, match.record if match else None)
                if match and number:
                    store.save(self.version, number, match.record, 0, match.moves)
                check(spare.folder)
            notice = self.store.replace_with(spare)
            if match and number:
                self.now = replace(self.now, match=replace(match, number=number))
            return notice

    @property
    def _next_version(self) -> int:
        return max(self.version + 1, self._lowest_next_version)

    def _play(
        self, match: Match, move: Move, source: Source, undone: Sequence[Line | Mend | Ending]
    ) -> Snapshot:
        _require_play(match.prompt)
        new = played(self._referee, move, source, self._next_version)
        simulated = match.record.simulated or source is Source.SIMULATION
        record = structs.replace(match.record, undone=undone, simulated=simulated)
        try:
            return self._save(match, Change.MOVE, record, new=[new])
        except BaseException:
            self._referee = match.rewound(len(match.moves))
            raise

    def _save(
        self,
        match: Match,
        change: Change,
        record: GameRecord,
        referee: Referee | None = None,
        new: Sequence[MoveRecord] = (),
    ) -> Snapshot:
        """The referee's last moves are `new`, and its earlier ones are already stored."""
        referee = referee or self._referee
        kept = len(referee.calls) - len(new)
        record = structs.replace(brought_up_to(record, referee), seconds_played=self._clock.seconds)
        self.store.save(self._next_version, match.number, record, kept, new)
        self._referee = referee
        self._clock.note_change(referee, taken_back=change is not Change.MOVE)
        match = Match.of(match.number, record, (*match.moves[:kept], *new), referee)
        return self._publish(change, Snapshot(self._next_version, match, change, self.now.paused))

    def _publish(self, change: Change, now: Snapshot) -> Snapshot:
        self.now = now
        self._clock.run(now.prompt is not None and not now.paused)
        for subscriber in self._subscribers:
            subscriber(change, now)
        return now

    def _clock_was_overruled(self) -> bool:
        """A game clock that has run out stays at zero. The time to think starts anew."""
        match = self.match
        limit = match and match.prompt and match.prompt.time_limit
        return bool(match and match.record.undone and limit and not limit.per_throw)

    def _take_up(self) -> None:
        version, number = self.store.live()
        record = self.store.game(number) if number else None
        if number and record and (referee := resumed(record, moves := self.store.moves(number))):
            self._referee = referee
            self._clock.reset(record.seconds_played)
            self._publish(Change.START, Snapshot(version, Match.of(number, record, moves, referee)))
            return
        if number:
            self.notices.append(
                msg("The rules of the last game have been corrected since. It is kept in the history.")
            )
            self.store.start(version := max(version + 1, self._next_version), None)
        self._publish(Change.START, Snapshot(version))


def _require_play(prompt: Prompt | None) -> None:
    if prompt is None:
        raise IllegalMove(msg("The game is over."))
