"""Farkle, played for the most points from each turn, and in the last round for the chance of winning."""

from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache, partial
from itertools import accumulate
from math import erf, gcd, prod, sqrt

import numpy as np
from numpy.typing import NDArray

from companion.games.common.notes import number_in_the_note
from companion.games.farkle import Scoring
from companion.messages import Message, msg
from companion.referee.game import Game
from companion.referee.moves import Keep, Move, Stop
from companion.referee.referee import Referee
from companion.referee.seats import Player
from companion.robots.advice import THROW, Advice, Measure
from companion.robots.choices import worth_of_stopping
from companion.robots.strategies.hands import hands_of
from companion.robots.strategy import AnalyticStrategy, Floats, Position

DICE = 6
MOST_POINTS = 40_000  # The most in one turn. By then even six dice are not worth throwing.
SAFE_LEAD = 6000  # The largest lead that is played for in the last round.
BANK_AT, MANY_DICE = 300, 4  # A good player banks so much, unless so many dice are left.

Points = NDArray[np.int64]
Payoff = Callable[[Points], Floats]  # What banking is worth, or minus infinity where it is not allowed.


class Throws:
    """All scoring throws, each reduced to its most points for each number of dice thrown next."""

    def __init__(self, scoring: Scoring) -> None:
        kinds: dict[tuple[tuple[int, int], ...], Floats] = {}
        for dice in range(1, DICE + 1):
            for throw, chance in zip(hands_of(dice).all, hands_of(dice).chances, strict=True):
                by_worth = sorted(scoring.keeps(throw).items(), key=lambda keep: keep[1])
                if most := {dice - len(keep) or DICE: points for keep, points in by_worth}:
                    kinds.setdefault(tuple(sorted(most.items())), np.zeros(DICE))[dice - 1] += chance
        self._chances = np.stack(list(kinds.values()))
        self._starts = [0, *accumulate(map(len, kinds))][:-1]
        self._dice_next, gains = np.array([way for kind in kinds for way in kind]).T
        self.unit = gcd(*gains.tolist())
        self._gains = gains // self.unit

    def worths(self, payoff: Payoff, farkle: float, fewest: int, most: int) -> Floats:
        """The worth of throwing one to six dice, with a row for each unit in hand from `fewest` to `most`."""
        rows, step = (most - fewest) // self.unit + 1, int(self._gains.min())
        banking = payoff(fewest + self.unit * np.arange(rows + self._gains.max()))
        # Banking after a keep is never better than banking the whole throw, which is always open.
        best, throwing = np.repeat(banking[:, None], DICE, axis=1), np.empty((rows, DICE))
        best[rows:] = np.maximum(best[rows:], farkle)
        for end in range(rows, 0, -step):
            some = np.arange(max(0, end - step), end)
            ways = best[some[:, None] + self._gains, self._dice_next - 1]
            throwing[some] = (
                farkle + (np.maximum.reduceat(ways, self._starts, axis=1) - farkle) @ self._chances
            )
            best[some] = np.maximum(best[some], throwing[some])
        return throwing


class Farkle(AnalyticStrategy):
    def __init__(
        self, game: Game, goal: int, opening: int, least: int, penalty: int, alike: str, **worths: int
    ) -> None:
        self._scoring = Scoring(alike, **worths)
        self._goal, self._penalty = goal, penalty
        self._opening, self._least = max(opening, least), least
        self._last_round = lru_cache(maxsize=4)(self._solve_the_last_round)
        self.problem = f"{self._scoring} {opening} {least} {penalty}"

    @cached_property
    def _throws(self) -> Throws:
        return Throws(self._scoring)

    def solve(self) -> Floats:
        """Five tables: a turn's worth with or without opening and penalty, and the chance of making a sum."""
        turns = [
            self._throws.worths(partial(_banked, least), -loss, 0, MOST_POINTS)
            for least in (self._least, self._opening)
            for loss in (0, self._penalty)
        ]
        reaching = self._throws.worths(lambda points: (points >= 0).astype(float), 0, -self._top, 0)[::-1]
        return np.stack([*turns, reaching]).ravel()

    def advise(self, position: Position) -> Advice:
        referee, player = position.referee, position.prompt.player
        banked, least = worth_of_stopping(position.prompt), self._minimum_bank(referee, player)
        if not (self._is_the_last_round(referee) or (banked and player.score + banked >= self._goal)):
            is_third = self._penalty and number_in_the_note(player) == 2
            table = self._tables[2 * (least > self._least) + bool(is_third)]
            worths = self._worths(position, table, partial(_banked, least))
            return Advice(worths, Measure.TURN, is_exact=True)
        others = referee.table.others(player)
        waiting = next(
            (place for place, other in enumerate(others) if other.score >= self._goal), len(others)
        )
        rivals = tuple((other.score, self._minimum_bank(referee, other)) for other in others[:waiting])
        done = max((other.score for other in others[waiting:]), default=None)
        table, payoff = self._last_round(player.score, least, rivals, done)
        return Advice(self._worths(position, table, payoff), Measure.CHANCE)

    def why(self, position: Position, move: Move) -> Message | None:
        return msg("This is the last turn.") if self._is_the_last_round(position.referee) else None

    def good_move(self, position: Position) -> Move:
        if not (offer := position.prompt.keeping):
            return THROW
        keeps, player = self._scoring.keeps(offer.showing), position.prompt.player
        keep, banked = max(keeps, key=keeps.__getitem__), worth_of_stopping(position.prompt) or 0
        if self._is_the_last_round(position.referee):
            stops = player.score + banked > max(other.score for other in position.referee.table.players)
        else:
            stops = banked >= BANK_AT and offer.thrown_after(keep) < MANY_DICE
        return Stop() if banked and stops else Keep(keep)

    @property
    def _top(self) -> int:
        return MOST_POINTS // self._throws.unit * self._throws.unit

    @property
    def _tables(self) -> Floats:
        assert self.solution is not None
        return self.solution.reshape(5, -1, DICE)

    def _is_the_last_round(self, referee: Referee) -> bool:
        return any(player.score >= self._goal for player in referee.table.players)

    def _minimum_bank(self, referee: Referee, player: Player) -> int:
        """The fewest points that the player may bank."""
        has_banked = any(
            isinstance(call.move, Stop) and call.prompt.player is player for call in referee.calls
        )
        return self._least if has_banked else self._opening

    def _worths(self, position: Position, table: Floats, payoff: Payoff) -> dict[Move, float]:
        prompt = position.prompt
        assert prompt.risk

        def throwing(points: int, dice: int) -> float:
            return float(table[min(points // self._throws.unit, len(table) - 1), dice - 1])

        if not (offer := prompt.keeping):
            return {THROW: throwing(prompt.risk.points, position.referee.dice_wanted)}
        keeps = self._scoring.keeps(offer.showing)
        in_hand = prompt.risk.points - max(keeps.values())
        worths: dict[Move, float] = {
            Keep(keep): throwing(in_hand + keeps[keep], offer.thrown_after(keep))
            for keep in sorted(keeps, key=keeps.__getitem__, reverse=True)
        }
        if prompt.allows(Stop()):
            banking = float(payoff(np.array([prompt.risk.points]))[0])
            # However slim the hope, a bank that loses for certain comes last.
            worths = {Stop(): banking} | worths if banking else worths | {Stop(): banking}
        return worths

    def _solve_the_last_round(
        self, score: int, least: int, rivals: tuple[tuple[int, int], ...], done: int | None
    ) -> tuple[Floats, Payoff]:
        """The chances of winning by throwing on, as a table, and by banking, as a function of the points.

        `rivals` holds the score and minimum bank of each player with a turn to come. `done` is the best score
        among the rest, or None before the last round.
        """

        def payoff(points: Points) -> Floats:
            total = score + points
            chances = np.ones(len(total)) if done is None else (np.sign(total - done) + 1) / 2
            for theirs, their_least in rivals:
                needed = np.maximum(total - theirs + 1, their_least)
                rows = np.clip(-(-needed // self._throws.unit), 0, self._tables.shape[1] - 1)
                chances = chances * (1 - self._tables[-1, rows, DICE - 1])
            return _if_bankable(least, points, chances)

        farkle = 0.0
        if done is None:  # The race would go on, which is no better than reaching the goal.
            at_the_goal = float(payoff(np.array([max(least, self._goal - score)]))[0])
            farkle = min(
                self._chance_in_the_race(score, [theirs for theirs, _ in rivals]), 0.98 * at_the_goal
            )
        most = min(max(done or 0, self._goal) - score + SAFE_LEAD, 2 * MOST_POINTS)
        return self._throws.worths(payoff, farkle, 0, most), payoff

    def _chance_in_the_race(self, score: int, others: Sequence[int]) -> float:
        """A rough chance of winning if the others throw first. A turn's deviation is taken to be its mean."""
        mine, *theirs = ((self._goal - each) / self._tables[0, 0, DICE - 1] + 1 for each in (score, *others))
        return prod((1 + erf((turns - mine - 0.5) / sqrt(2 * (turns + mine)))) / 2 for turns in theirs)


def _banked(least: int, points: Points) -> Floats:
    return _if_bankable(least, points, points)


def _if_bankable(least: int, points: Points, worths: Floats | Points) -> Floats:
    return np.where(points >= least, worths, -np.inf)


STRATEGY = Farkle
