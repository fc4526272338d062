"""The game on the table. Every change takes its turn, is saved, and only then is published."""

import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import replace

from msgspec import structs

from companion.games.own.guard import BrokenGame
from companion.messages import Message, Refusal, msg
from companion.referee.game import Setup
from companion.referee.moves import Move, Roll, Stop
from companion.referee.notation import parse_move
from companion.referee.prompts import IllegalMove, Prompt
from companion.referee.referee import Referee
from companion.store.backups import Replacement
from companion.store.database import check
from companion.store.faults import StoreFault
from companion.store.records import Company, GameRecord, MoveRecord, Source, everyone_in
from companion.store.store import Store
from companion.table.game import payments, steps
from companion.table.game.clocks import Clock
from companion.table.game.company import people_among
from companion.table.game.mending import Correction, Draft, UnconfirmedCorrection
from companion.table.game.records import brought_up_to, new_record, played, resumed
from companion.table.game.snapshot import Change, Match, Snapshot, Stale

CLOCK_SECONDS = 3  # How often a clock that runs toward a limit is saved.
MOST_MOVES = 30_000  # A game is held in memory, and robots alone may never finish one.
PEOPLE_ALONE = Company()

Subscriber = Callable[[Change, Snapshot], object]


class TooLong(Refusal):
    """The game has as many moves as the table can hold."""


class LiveTable:
    """The live game. Each change returns the snapshot after it. Read `now` once for a consistent view."""

    def __init__(self, store: Store, seconds: Callable[[], float] = time.monotonic) -> None:
        self.store = store
        self.notices: list[Message] = []  # For the players, about what happened on opening.
        self._lock = threading.RLock()
        self._subscribers: list[Subscriber] = []
        self._clock = Clock(seconds)
        self.now = Snapshot(store.live()[0])
        # A restored backup has an old version. The date lifts the next one past all that were handed out.
        self._lowest_next_version = time.time_ns() // 1_000_000
        self._load_live_game()

    @property
    def version(self) -> int:
        return self.now.version

    @property
    def match(self) -> Match | None:
        return self.now.match

    def subscribe(self, subscriber: Subscriber) -> None:
        """Calls the subscriber at every change, in order. The table waits for it, so it must be quick."""
        self._subscribers.append(subscriber)

    def start(
        self,
        setup: Setup,
        version: int | None = None,
        simulated: bool = False,
        company: Company = PEOPLE_ALONE,
    ) -> Snapshot:
        with self._lock:
            self.now.check(self.version if version is None else version)
            referee = Referee(setup)
            record = structs.replace(new_record(referee, simulated), company=company)
            number = self.store.start(self._next_version, record)
            assert number is not None
            self._referee = referee
            self._clock.reset()
            last, match = self.match, Match.of(number, record, (), referee)
            now = Snapshot(self._next_version, match)
            if last and last.outcome and last.record.game == record.game:
                deal = payments.at_a_rematch(last.record.state, record.state, match.table.board, now.version)
                now = replace(now, payments=deal)
            return self._publish(Change.START, now)

    def play(self, move: Move, version: int, source: Source = Source.TABLET) -> Snapshot:
        with self._lock:
            match = self.now.match_at(version)
            _require_play(match.prompt)
            if len(match.moves) >= MOST_MOVES:
                raise TooLong(
                    msg("A game has at most {most} moves. End this one from the menu.", most=MOST_MOVES)
                )
            if source is Source.ROBOT and self.now.paused:
                raise Stale(msg("The table has just changed. Have another look."))
            if source not in (Source.ROBOT, Source.CLOCK):
                self.now.check_human_move(move)
            try:
                new = played(self._referee, move, source, self._next_version)
            except BrokenGame as broken:
                raise self._stop_at(match, move, broken) from None
            simulated = match.record.simulated or source is Source.SIMULATION
            record = structs.replace(match.record, undone=(), simulated=simulated)
            try:
                return self._save(match, Change.MOVE, record, self._referee, [new])
            except BaseException:
                self._referee = match.rewound(len(match.moves))
                raise

    def undo(self, version: int) -> Snapshot:
        with self._lock:
            return self._take(steps.undo(self.now.match_at(version)))

    def take_back_the_last_move(self, version: int) -> Snapshot:
        """Undoes a person's last move, even if a correction has come since."""
        with self._lock:
            return self._take(steps.take_back_the_last_move(self.now.match_at(version)))

    def redo(self, version: int) -> Snapshot:
        with self._lock:
            return self._take(steps.redo(self.now.match_at(version)))

    def correct(self, correction: Correction) -> Snapshot:
        with self._lock:
            draft = Draft(self.now.required_match(), correction)
            if not draft.is_agreed:
                raise UnconfirmedCorrection(draft)
            step = steps.mend(draft.before, draft.after.moves)
            return self._take(step) if step else self.now

    def end(self, version: int) -> Snapshot:
        with self._lock:
            match = self.now.match_at(version)
            _require_play(match.prompt)
            return self._take(steps.end(match))

    def pause(self, paused: bool) -> None:
        with self._lock:
            self._publish(Change.ASIDE, replace(self.now, paused=paused, fault=None))
            self.save_the_clock()

    def call_for_dice(self, version: int) -> None:
        with self._lock:
            self.now.check(version)
            self._publish(Change.ASIDE, replace(self.now, calls_for_dice=True))

    def arrange(
        self,
        number: int,
        coached: Sequence[str] | None,
        real_dice: bool | None,
        counting: Sequence[str] | None = None,
    ) -> None:
        """Changes who has the coach in that game, who throws for its robots, or who counts first."""
        with self._lock:
            if (match := self.now.required_match()).number != number:
                raise Stale(msg("The table has just changed. Have another look."))
            company = match.record.company
            for field, names in {"coached": coached, "counting": counting}.items():
                if names is not None:
                    people = people_among(names, everyone_in(match.record), company.robots)
                    company = structs.replace(company, **{field: people})
            if real_dice is not None:
                company = structs.replace(company, real_dice=real_dice)
            record = structs.replace(match.record, company=company)
            self.store.save(None, number, record, len(match.moves), [])
            match = replace(match, record=record)
            awaits_a_sum = self.now.awaits_a_sum and match.is_for_counting
            self._publish(Change.ASIDE, replace(self.now, match=match, awaits_a_sum=awaits_a_sum))

    def show_the_sum(self, version: int) -> None:
        with self._lock:
            if version == self.version:
                self._publish(Change.ASIDE, replace(self.now, awaits_a_sum=False))

    def save_the_clock(self) -> None:
        """Saves the clock and whether the game is paused. Both go on working if the disk refuses."""
        with self._lock, suppress(StoreFault):
            if match := self.match:
                record = structs.replace(self._clock.stamped(match.record), paused=self.now.paused)
                self.now = replace(self.now, match=replace(match, record=record))
                self.store.save(self.version, match.number, record, len(match.moves), [])

    def seconds_left(self) -> float | None:
        with self._lock:
            prompt = self.now.prompt
            return self._clock.seconds_left(prompt.time_limit) if prompt and prompt.time_limit else None

    def call_time(self) -> None:
        """Plays `stop` if the time is up, except after an undo, which it would at once reverse."""
        with self._lock, suppress(Refusal):
            left, match = self.seconds_left(), self.match
            if left and match and self._clock.seconds - match.record.seconds_played >= CLOCK_SECONDS:
                self.save_the_clock()
            if left == 0 and not self.now.paused and not self._clock_was_overruled():
                self.play(Stop(), self.version, Source.CLOCK)

    @contextmanager
    def reloading(self, version: int | None = None) -> Iterator[int]:
        """Holds the table while the store is changed under it, then takes up the game that is live there.

        It yields the version under which the change is to be written.
        """
        with self._lock:
            self.now.check(self.version if version is None else version)
            yield self._next_version
            self._load_live_game()

    def replace_database(self, replacement: Replacement) -> Message:
        """Replaces a damaged database. The game is still whole in memory, so it goes on as it was."""
        with self._lock:
            with closing(Store(replacement.folder)) as store:
                match = self.match
                number = match.number if match and store.game(match.number) else None
                if number:
                    store.resume(self.version, number)
                else:
                    number = store.start(self.version, match.record if match else None)
                if match and number:
                    store.save(self.version, number, match.record, 0, match.moves)
                check(replacement.folder)
            notice = self.store.replace_with(replacement)
            if match and number:
                self.now = replace(self.now, match=replace(match, number=number))
            return notice

    @property
    def _next_version(self) -> int:
        return max(self.version + 1, self._lowest_next_version)

    def _stop_at(self, match: Match, move: Move, broken: BrokenGame) -> BrokenGame:
        """Pauses a game whose rules have failed, so that no robot, clock or camera tries again."""
        fault = msg("“{move}” was not played: {cause}", move=str(move), cause=broken.message)
        self._publish(Change.ASIDE, replace(self.now, paused=True, fault=fault))
        self._referee = match.rewound(len(match.moves))
        return BrokenGame(fault)

    def _take(self, step: steps.Step) -> Snapshot:
        """Applies a step. Moves after its splice keep their versions, so no screen shows them as new."""
        match, splice = self.now.required_match(), step.splice
        if splice is None:
            return self._save(match, step.change, step.record, self._referee, [])
        referee = match.rewound(splice.at)
        later = match.moves[splice.at + len(splice.old) :]
        new = [played(referee, parse_move(text), source, self._next_version) for text, source in splice.new]
        new += [played(referee, parse_move(old.text), old.source, old.version) for old in later]
        return self._save(match, step.change, step.record, referee, new)

    def _save(
        self, match: Match, change: Change, record: GameRecord, referee: Referee, new: Sequence[MoveRecord]
    ) -> Snapshot:
        """Saves and publishes a change. The referee's last moves are `new`, and the others are stored."""
        kept, is_a_move = len(referee.calls) - len(new), change is Change.MOVE
        # A throw starts the time to think, and so does taking a move back.
        resets_timer = not is_a_move or isinstance(referee.calls[-1].move, Roll)
        record = self._clock.stamped(brought_up_to(record, referee), resets_timer)
        self.store.save(self._next_version, match.number, record, kept, new)
        self._referee = referee
        if resets_timer:
            self._clock.thrown_at = record.seconds_played
        after = Match.of(match.number, record, (*match.moves[:kept], *new), referee)
        before = None if is_a_move else match.record.state
        due = self._payments_after(change, match, after)
        return self._publish(
            change,
            Snapshot(
                self._next_version,
                after,
                change,
                self.now.paused,
                before,
                due,
                awaits_a_sum=change is Change.MOVE and after.is_for_counting,
            ),
        )

    def _payments_after(self, change: Change, before: Match, after: Match) -> payments.Payments:
        was, board, version = before.record.state, after.table.board, self._next_version
        if change is Change.MOVE and len(after.moves) == len(before.moves) + 1:
            return payments.after_a_move(
                self.now.payments, was, after.calls[-1], after.record.state, board, version, len(after.moves)
            )
        return payments.after_a_leap(was, after.record.state, board, version)

    def _publish(self, change: Change, now: Snapshot) -> Snapshot:
        self.now = now
        self._clock.run(now.prompt is not None and not now.paused)
        for subscriber in self._subscribers:
            subscriber(change, now)
        return now

    def _clock_was_overruled(self) -> bool:
        """Whether a move was undone under a whole-game limit. Unlike a limit per throw, it is not reset."""
        match = self.match
        limit = match and match.prompt and match.prompt.time_limit
        return bool(match and match.record.undone and limit and not limit.per_throw)

    def _load_live_game(self) -> None:
        version, number = self.store.live()
        record = self.store.game(number) if number else None
        if number and record and (referee := resumed(record, moves := self.store.moves(number))):
            self._referee = referee
            self._clock.reset(record.seconds_played, record.thrown_at)
            match = Match.of(number, record, moves, referee)
            self._publish(Change.START, Snapshot(version, match, paused=record.paused))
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
