"""Plays Liar's Dice by the odds, going by one's own cup and the bids that have been made."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile
from math import comb

from companion.games.liars_dice import Bid
from companion.messages import Message, msg
from companion.referee.game import Game
from companion.referee.moves import Challenge, Move, Say
from companion.referee.referee import Call
from companion.robots.advice import THROW, Advice, Measure
from companion.robots.strategy import AnalyticStrategy, Position

BLUFF_RATE = 0.2  # How often the robot bids as though it had not peeked, so that its bids prove nothing.
HONEST_RATE = 0.6  # How often a bid is assumed to show that its bidder has such a die.
CALLED_RATE = 0.75  # How often a bid that is too high is assumed to be challenged.
NEARLY = 0.05  # Bids that are within this of the likeliest are as good.


class LiarsDice(AnalyticStrategy):
    def __init__(self, game: Game, cup: int, wild: str) -> None:
        self._wild = wild == "yes"

    def advise(self, position: Position) -> Advice:
        bids = takewhile(lambda call: isinstance(call.move, Say), reversed(position.referee.calls))
        return Advice({self._move(position, list(bids)): 0}, Measure.NONE)

    def good_move(self, position: Position) -> Move:
        """A move chosen without regard to what the bids give away."""
        return self._move(position, [])

    def why(self, position: Position, move: Move) -> Message | None:
        return msg("That goes by the odds alone, since the coach cannot see under your cup.")

    def _move(self, position: Position, heard: Sequence[Call]) -> Move:
        if position.prompt.throwing:
            return THROW
        bids = [move for move in position.candidates if isinstance(move, Say)]
        chances = {move: self._chance(move, position, heard) for move in bids}
        if position.prompt.allows(Challenge()):
            standing = position.referee.calls[-1].move
            assert isinstance(standing, Say)
            if self._chance(standing, position, heard) <= CALLED_RATE * (
                1 - max(chances.values(), default=-1)
            ):
                return Challenge()
        if position.rng.random() < BLUFF_RATE:
            chances = {move: self._chance(move, replace(position, cup=None), heard) for move in bids}
        return position.rng.choice([move for move in bids if chances[move] >= max(chances.values()) - NEARLY])

    def _chance(self, move: Say, position: Position, heard: Sequence[Call]) -> float:
        """The chance that the bid holds."""
        bid, own = Bid.of(move), position.cup or ()
        counting = bid.counting(self._wild)
        backers = {
            call.prompt.player
            for call in heard
            if isinstance(call.move, Say) and Bid.of(call.move).face == bid.face
        } - {position.prompt.player}
        needed = bid.times - sum(die in counting for die in own)
        unknown = position.referee.table.in_play() - len(own) - len(backers)
        return sum(
            _exactly(theirs, len(backers), HONEST_RATE) * _exactly(others, unknown, len(counting) / 6)
            for theirs in range(len(backers) + 1)
            for others in range(max(0, needed - theirs), unknown + 1)
        )


def _exactly(hits: int, dice: int, chance: float) -> float:
    return comb(dice, hits) * chance**hits * (1 - chance) ** (dice - hits)


STRATEGY = LiarsDice
