"""A game in progress. Its state is its list of moves: resuming is replay, and undo is replay of a prefix."""

from collections.abc import Iterable, Sequence
from typing import TypedDict

from msgspec import Struct

from companion.messages import msg
from companion.referee.events import Event
from companion.referee.game import Setup
from companion.referee.moves import Move
from companion.referee.prompts import IllegalMove, Prompt
from companion.referee.table import Outcome, Table


class State(TypedDict):
    game: str | None
    over: bool
    turn: str | None
    dice: int
    scores: dict[str, int]
    pot: int
    winners: list[str]


NO_GAME = State(game=None, over=False, turn=None, dice=0, scores={}, pot=0, winners=[])


class Call(Struct, frozen=True):
    """A move, the prompt that it answered, and what came of it."""

    round: int
    prompt: Prompt
    move: Move
    events: Sequence[Event]


class Referee:
    def __init__(self, setup: Setup, moves: Iterable[Move] = ()) -> None:
        self.setup = setup
        self.table = Table(setup.players, setup.game.dice, setup.game.board)
        self.calls: list[Call] = []
        self.prompt: Prompt | None = None
        self.outcome: Outcome | None = None
        self._play = setup.game.rules(self.table, **setup.options)
        self.opening = self._advance(None)
        for move in moves:
            self.play(move)

    @property
    def moves(self) -> list[Move]:
        return [call.move for call in self.calls]

    @property
    def dice_wanted(self) -> int:
        throwing = self.prompt.throwing if self.prompt else None
        return throwing.count if throwing else 0

    def play(self, move: Move) -> Call:
        """Plays and records a move. An illegal one raises `IllegalMove` and changes nothing."""
        if (prompt := self.prompt) is None:
            raise IllegalMove(msg("The game is over."))
        move = prompt.check(move)
        call = Call(self.table.round, prompt, move, self._advance(move))
        self.calls.append(call)
        return call

    def play_unchecked(self, moves: Iterable[Move]) -> None:
        """Plays moves that are known to be legal, without checking or recording them. For playouts."""
        for move in moves:
            self._advance(move)

    def state(self) -> State:
        players, winners = self.table.players, self.outcome.winners if self.outcome else ()
        return State(
            game=self.setup.game.id,
            over=self.outcome is not None,
            turn=self.prompt.player.name if self.prompt else None,
            dice=self.dice_wanted,
            scores={player.name: player.score for player in players},
            pot=self.table.pot.score,
            winners=[player.name for player in players if player in winners],
        )

    def _advance(self, move: Move | None) -> list[Event]:
        self.table.events, self.table.need, self.table.added = [], None, ()
        try:
            self.prompt = self._play.send(move)
        except StopIteration as end:
            self.prompt, self.outcome = None, end.value
            self.table.wipe_notes()
        return self.table.events
