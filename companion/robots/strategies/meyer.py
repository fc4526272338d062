"""Plays Meyer. A claim is challenged when that is less of a risk than having to match it."""

from collections import Counter
from itertools import accumulate, product

from companion.games.meyer import ladder, name_of
from companion.messages import Message, msg
from companion.referee.game import Game
from companion.referee.moves import FACES, Believe, Challenge, Move, Say
from companion.referee.referee import Call
from companion.robots.advice import THROW, Advice, Measure
from companion.robots.strategy import AnalyticStrategy, Position

IDLE_BLUFF_RATE = 0.3  # How often an opponent is assumed to claim more than they have, when they need not.
CAUGHT_RATE = 0.6  # How often a bluff is assumed to be challenged.
NEXT_RUNG = 0.65  # Each claim is this much less likely as a bluff than the one below it.


class Meyer(AnalyticStrategy):
    def __init__(self, game: Game, lives: int, little: str, rise: str) -> None:
        self._ladder, self._rise = ladder(little), rise == "yes"
        throws = Counter(map(name_of, product(FACES, repeat=2)))
        self._odds = [throws[name] / throws.total() for name in self._ladder]
        self._below = [0, *accumulate(self._odds)]

    def advise(self, position: Position) -> Advice:
        return Advice({self._move(position): 0}, Measure.NONE)

    def why(self, position: Position, move: Move) -> Message | None:
        if isinstance(move, Believe | Challenge):
            return msg("That goes by the odds of the claim, and of your own throw reaching it.")
        return msg("The coach cannot see under your cup. If the truth may be said, say that instead.")

    def _move(self, position: Position) -> Move:
        prompt, rng = position.prompt, position.rng
        if prompt.throwing:
            return THROW
        if prompt.allows(Challenge()):
            claim = position.referee.calls[-1]
            falling_short = self._below[self._rung(claim.move) + self._rise]
            is_safer = self._chance_of_truth(claim) < CAUGHT_RATE * falling_short * rng.uniform(0.8, 1.5)
            return Challenge() if is_safer or not prompt.allows(Believe()) else Believe()
        claims = [choice.move for choice in prompt.choices]
        if position.cup and (truth := Say(name_of(position.cup))) in claims:
            return truth
        # Always to bluff with the lowest claim would give it away.
        weights = [self._odds[self._rung(claim)] * NEXT_RUNG**up for up, claim in enumerate(claims)]
        return rng.choices(claims, weights)[0]

    def _rung(self, claim: Move) -> int:
        assert isinstance(claim, Say)
        return self._ladder.index(claim.claim)

    def _chance_of_truth(self, claim: Call) -> float:
        """The chance that the claim was thrown, beside a bluff that was forced and one that was not."""
        rung, lowest = self._rung(claim.move), self._rung(claim.prompt.choices[0].move)
        forced = self._below[lowest] * (1 - NEXT_RUNG) * NEXT_RUNG ** (rung - lowest)
        idle = IDLE_BLUFF_RATE * (self._below[rung] - self._below[lowest]) / (len(self._ladder) - lowest)
        return self._odds[rung] / (self._odds[rung] + forced + idle)


STRATEGY = Meyer
