"""Who threw. Each player's side of the table is learnt from the arms that make their throws."""

from collections import deque
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from companion.referee.moves import Move, Roll, Stop
from companion.referee.prompts import Prompt
from companion.table.game.company import level_of
from companion.table.game.snapshot import Match
from companion.vision.watcher.sides import OTHER_PLAYER_DEGREES, degrees_apart

SAME_SIDE_DEGREES = 28
SEAT_SHARE = 0.6  # Of the way to the next seat at a round table, from which a new side is that seat's.
REMEMBERED_THROWS = 100
MOST_CHOICES = 3  # Between one player's throw and the next one's.


class Sample(NamedTuple):
    place: int  # Of the throw, among the game's moves.
    version: int  # Of that move. One that is undone or corrected teaches nothing.
    side: float


@dataclass(frozen=True)
class NextTurn:
    player: str
    dice: int


class Throwers:
    def __init__(self) -> None:
        self._samples: deque[Sample] = deque(maxlen=REMEMBERED_THROWS)

    def learn(self, match: Match, side: float | None) -> None:
        """The last move was thrown from this side."""
        if side is not None and isinstance(match.calls[-1].move, Roll):
            self._samples.append(Sample(len(match.moves) - 1, match.moves[-1].version, side))

    def goes_on(self, match: Match, prompt: Prompt, side: float | None) -> bool:
        """Whether the awaited player may throw, and their throws have come from this side.

        It is theirs whoever sits there, so nothing is asked when one throws for all, or a parent for a child.
        """
        own = self._sides_of(match, prompt.player.name)
        return side is not None and _gap(side, own) < SAME_SIDE_DEGREES and _may_throw(prompt)

    def whose(self, match: Match, prompt: Prompt, following: str, side: float | None) -> str | None:
        """The player who is awaited, or the `following` one, or None if that is unclear."""
        player = prompt.player.name
        own, theirs = self._sides_of(match, player), self._sides_of(match, following)
        if side is None:
            sit_apart = own and theirs and min(_gap(each, theirs) for each in own) > OTHER_PLAYER_DEGREES
            return None if sit_apart else player
        to_own, to_theirs = _gap(side, own), _gap(side, theirs)
        if to_theirs < SAME_SIDE_DEGREES:
            return following if own or not _may_throw(prompt) else None
        if not own or to_own < SAME_SIDE_DEGREES:
            return player
        known = [each for name in match.record.state["scores"] for each in self._sides_of(match, name)]
        next_seat = max(OTHER_PLAYER_DEGREES, SEAT_SHARE * 360 / max(3, len(match.table.players)))
        is_a_new_seat = not theirs and to_own > next_seat and _gap(side, known) > SAME_SIDE_DEGREES
        return following if is_a_new_seat else None

    def _sides_of(self, match: Match, player: str) -> list[float]:
        moves = match.moves
        standing = (each for each in self._samples if each.place < len(moves))
        return [
            side
            for place, version, side in standing
            if (moves[place].version, moves[place].player) == (version, player)
        ]


def next_turn(match: Match, prompt: Prompt) -> NextTurn | None:
    """Who would throw if the awaited player stopped, or made their choice. None if they must throw.

    Nobody's side of the table is a robot's, so none is ever taken to have thrown.
    """
    if prompt.throwing and not prompt.may_end_the_turn:
        return None
    referee = match.rewound(len(match.moves))
    for _ in range(MOST_CHOICES):
        if not referee.prompt or referee.prompt.is_blind or not (move := _way_on(referee.prompt)):
            return None
        referee.play(move)
        if referee.prompt and (throwing := referee.prompt.throwing):
            name = referee.prompt.player.name
            return (
                NextTurn(name, throwing.count)
                if name != prompt.player.name and not level_of(match.record, name)
                else None
            )
    return None


def _may_throw(prompt: Prompt) -> bool:
    return bool(prompt.throwing or prompt.keeping)


def _way_on(prompt: Prompt) -> Move | None:
    choices = (offer.sample(Random(0)) for offer in prompt.offers if offer is not prompt.keeping)
    return Stop() if prompt.may_end_the_turn else next(choices, None)


def _gap(side: float, sides: list[float]) -> float:
    return min((degrees_apart(side, each) for each in sides), default=180)
