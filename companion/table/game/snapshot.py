"""The table at one moment. Nothing in it changes, so any thread may read it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto

from companion.messages import Refusal, msg
from companion.referee.events import Event
from companion.referee.game import Setup
from companion.referee.prompts import Prompt
from companion.referee.referee import Call, Referee, State
from companion.referee.standings import places_in
from companion.referee.table import Outcome, Table
from companion.store.records import GameRecord, MoveRecord


class Stale(Refusal):
    """The request was made of a table that has since changed."""


class Change(StrEnum):
    START = auto()
    MOVE = auto()
    UNDO = auto()
    CORRECTION = auto()
    UNMEND = auto()  # The undoing of a correction.
    END = auto()
    PAUSE = auto()  # Or its end. It is no part of the game, and has no version of its own.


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

    def rewound(self, moves: int) -> Referee:
        return Referee(self.setup, (call.move for call in self.calls[:moves]))


@dataclass(frozen=True)
class Snapshot:
    version: int
    match: Match | None = None
    change: Change = Change.START  # The one that made this version.
    paused: bool = False
    before: State | None = None  # That change, unless it only added a move.

    @property
    def prompt(self) -> Prompt | None:
        return self.match.prompt if self.match else None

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
