"""A strategy's ranking of the legal moves, and the cost of missing the best."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple

from companion.referee.moves import Move, Roll

THROW = Roll(())  # The choice to throw, before there are any dice. Its line is a bare `roll`.


class Measure(StrEnum):
    """What a move's worth is counted in."""

    FINAL_SCORE = auto()
    TURN = auto()  # The points that the turn ends with.
    LOSS = auto()  # What the turn costs, as a negative number.
    LEAD = auto()  # The lead over the others, a few turns later.
    CHANCE = auto()  # The chance of winning.
    NONE = auto()  # The worths only put the moves in order.


class Regret(NamedTuple):
    """The best move, and how much more it was worth than the move that was made."""

    best: Move
    cost: float
    measure: Measure


@dataclass(frozen=True)
class Advice:
    worths: Mapping[Move, float]  # Of equals, the first is preferred.
    measure: Measure
    is_exact: bool = False

    @property
    def ranked(self) -> list[Move]:
        return sorted(self.worths, key=lambda move: -round(self.worths[move], 11))

    @property
    def move(self) -> Move:
        return self.ranked[0]

    @property
    def worth(self) -> float:
        return self.worths[self.move]

    def cost_of(self, move: Move) -> float:
        return max(0, self.worth - self.worths[move])
