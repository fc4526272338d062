"""The table at one moment. Nothing in it changes, so any thread may read it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto

from companion.messages import Message, Refusal, msg
from companion.referee.events import Event
from companion.referee.game import Setup
from companion.referee.moves import Move, Roll
from companion.referee.prompts import IllegalMove, Prompt
from companion.referee.referee import Call, Referee, State
from companion.referee.standings import places_in
from companion.referee.table import Outcome, Table
from companion.robots.choices import must_throw
from companion.store.records import GameRecord, MoveRecord
from companion.table.game.company import level_of, mover_of, people_throw
from companion.table.game.payments import NO_PAYMENTS, Payments


class Stale(Refusal):
    """The request was made of a table that has since changed."""


class Change(StrEnum):
    START = auto()
    MOVE = auto()
    UNDO = auto()
    CORRECTION = auto()
    UNMEND = auto()  # The undoing of a correction.
    END = auto()
    ASIDE = auto()  # A pause, a new setting, a sum or a call for dice. It has no version of its own.


@dataclass(frozen=True)
class Match:
    """One playing of a game. `moves` and `calls` run parallel."""

    number: int
    record: GameRecord
    moves: Sequence[MoveRecord]
    setup: Setup
    opening: Sequence[Event]
    calls: Sequence[Call]
    prompt: Prompt | None
    outcome: Outcome | None
    table: Table
    places: Mapping[str, int]

    @staticmethod
    def of(number: int, record: GameRecord, moves: Sequence[MoveRecord], referee: Referee) -> "Match":
        so_far = referee.setup, referee.opening, tuple(referee.calls)
        prompt = None if record.ended_early else referee.prompt
        places = {player.name: place for player, place in places_in(referee).items()}
        return Match(number, record, moves, *so_far, prompt, referee.outcome, referee.table.copy(), places)

    def state(self) -> State:
        state = self.record.state
        return {**state, "over": True, "turn": None, "dice": 0} if self.record.ended_early else state

    @property
    def is_for_counting(self) -> bool:
        """Whether the last move added up dice for a player who counts first."""
        return len(self.table.added) > 1 and self.calls[-1].prompt.player.name in self.record.company.counting

    def rewound(self, moves: int) -> Referee:
        return Referee(self.setup, (call.move for call in self.calls[:moves]))


@dataclass(frozen=True)
class Snapshot:
    version: int
    match: Match | None = None
    change: Change = Change.START  # The change that made this version.
    paused: bool = False
    before: State | None = None  # The state before that change, or None if it only added a move.
    payments: Payments = NO_PAYMENTS
    calls_for_dice: bool = False  # The robot that is awaited has chosen to throw, and a person is to do it.
    awaits_a_sum: bool = False  # The page keeps the last move back, and the robots wait. People may go on.
    fault: Message | None = None  # Why the rules of an own game failed at the move that was last tried.

    @property
    def prompt(self) -> Prompt | None:
        return self.match.prompt if self.match else None

    @property
    def awaits_a_robot(self) -> bool:
        """Whether a robot is to move by itself, rather than a person throwing for it."""
        if not (self.match and (prompt := self.prompt) and level_of(self.match.record, prompt.player.name)):
            return False
        return not (people_throw(self.match.record, prompt) and (self.calls_for_dice or must_throw(prompt)))

    def check_human_move(self, move: Move) -> None:
        """Refuses a person's move if it is a robot's to make."""
        match = self.required_match()
        name = match.prompt and mover_of(move, match.prompt, match.table.players)
        if name and level_of(match.record, name) and (self.awaits_a_robot or not isinstance(move, Roll)):
            raise IllegalMove(msg("{name} is a robot, and makes its own moves.", name=name))

    def check(self, version: int) -> None:
        if version != self.version:
            raise Stale(msg("The table has just changed. Have another look."))

    def match_at(self, version: int) -> Match:
        self.check(version)
        return self.required_match()

    def required_match(self) -> Match:
        if self.match is None:
            raise Refusal(msg("No game is on."))
        return self.match
