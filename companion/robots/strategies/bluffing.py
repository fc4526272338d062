"""Plays bluffing games. A claim is judged by its odds, and by the claimer's earlier lifted cups."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise, product

from companion.messages import Message, msg
from companion.referee.game import Game
from companion.referee.moves import FACES, Believe, Challenge, Dice, Move, Pass, Roll, Say
from companion.referee.options import Setting
from companion.referee.prompts import Prompt
from companion.referee.referee import Call
from companion.robots.advice import THROW, Advice, Measure
from companion.robots.choices import candidates
from companion.robots.strategy import AnalyticStrategy, Position

BLUFF_RATE = 0.35  # How often an opponent is assumed to bluff rather than pass.
IDLE_BLUFF_RATE = 0.25  # How often one is assumed to bluff who could tell the truth.
OWN_BLUFF_RATE = 0.3  # How often the robot would bluff rather than pass, if it were never challenged.
PRIOR_WEIGHT = 1.5  # The odds weigh as much as this many lifted cups.


class Bluffing(AnalyticStrategy):
    def __init__(self, game: Game, truth: Callable[[Dice], str], **options: Setting) -> None:
        self._truth = truth
        throws = Counter(map(truth, product(FACES, repeat=game.dice)))
        self._odds: dict[Move, float] = {
            Say(claim): count / throws.total() for claim, count in throws.items()
        }

    def advise(self, position: Position) -> Advice:
        return Advice({self._move(position, position.referee.calls): 0}, Measure.NONE)

    def good_move(self, position: Position) -> Move:
        """A move chosen without regard to how the others have played."""
        return self._move(position, [])

    def why(self, position: Position, move: Move) -> Message | None:
        if isinstance(move, Believe | Challenge):
            return msg("That goes by the odds of the claim, and by the cups that have been lifted.")
        return msg("The coach cannot see under your cup. If the truth may be said, say that instead.")

    def _move(self, position: Position, seen: Sequence[Call]) -> Move:
        if position.prompt.throwing:
            return THROW
        if position.prompt.allows(Believe()):
            doubts = self._chance_of_truth(position.referee.calls[-1], seen) < position.rng.uniform(0.3, 0.7)
            return Challenge() if doubts else Believe()
        claims = _claims(position.prompt)
        if position.cup and (truth := Say(self._truth(position.cup))) in claims:
            return truth
        answers = [call.move for call in seen if isinstance(call.move, Believe | Challenge)]
        believed = (answers.count(Believe()) + 1) / (len(answers) + 2)
        if position.prompt.allows(Pass()) and not (
            claims and position.rng.random() < OWN_BLUFF_RATE * believed**2
        ):
            return Pass()
        return position.rng.choices(claims, [self._odds[claim] for claim in claims])[0]

    def _chance_of_truth(self, claim: Call, seen: Sequence[Call]) -> float:
        could = sum(self._odds[each] for each in _claims(claim.prompt))
        bluffs = (1 - could) * (BLUFF_RATE if claim.prompt.allows(Pass()) else 1) + could * IDLE_BLUFF_RATE
        by_the_odds = could * (1 - IDLE_BLUFF_RATE) / (could * (1 - IDLE_BLUFF_RATE) + bluffs)
        shown = [call for call in seen if call.prompt.player is claim.prompt.player]
        were_true = [
            said.move == Say(self._truth(lifted.move.dice))
            for said, lifted in pairwise(call for call in shown if isinstance(call.move, Say | Roll))
            if isinstance(lifted.move, Roll)
        ]
        return (PRIOR_WEIGHT * by_the_odds + sum(were_true)) / (PRIOR_WEIGHT + len(were_true))


def _claims(prompt: Prompt) -> list[Move]:
    return [move for move in candidates(prompt) if isinstance(move, Say)]


STRATEGY = Bluffing
