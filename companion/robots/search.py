"""Monte Carlo search for any game: candidates are played out many times, and those that trail are dropped.

A game is a coroutine and cannot be copied, so every playout replays it from the start. Effort is therefore
counted in moves, those replayed included.
"""

import time
from collections.abc import Sequence
from math import inf, sqrt
from random import Random
from statistics import fmean
from typing import NamedTuple

from companion.referee.moves import Move
from companion.referee.referee import Referee
from companion.robots.advice import THROW, Advice, Measure, Regret
from companion.robots.rule_of_thumb import heuristic_move, move_for_lead

MOVES_AHEAD = 16  # A playout goes this far, and then to the end of that round.
MOVES_TO_THE_END = 400  # For a choice that is made before the first round.
FEWEST_PLAYOUTS = 4  # For each candidate. Fewer say less than a rule of thumb.
BATCH = 18
SIGNIFICANT = 2.3  # A gap of so many standard errors is not noise.
MOST_EFFORT = 4  # A multiple of the usual effort, in a long game or for a choice that decides all of it.
WIN_BONUS = 3  # What a win is worth, in standard deviations of the lead.


class Result(NamedTuple):
    lead: float
    share: float | None  # The player's share of the win, once that is known.


class Search:
    def __init__(self, referee: Referee, rng: Random, effort: int, deadline: float = inf) -> None:
        assert referee.prompt
        self._setup, self._moves, self._name = referee.setup, referee.moves, referee.prompt.player.name
        self._seed, self._effort, self._deadline = rng.getrandbits(32), effort, deadline
        self._playouts = self._spent = 0
        self._even = 1 / len(referee.table.players)
        self._is_begun = referee.table.round > 0
        self._last_round = self._horizon()
        self._measure, self._win_bonus = Measure.LEAD, 1.0

    def advice(self, candidates: Sequence[Move], favourite: Move | None = None) -> Advice | None:
        """The moves ranked, or None if effort or time is short. A favourite wins unless clearly beaten."""
        wanted = self._spent * BATCH * len(candidates) * (1 if self._is_begun else 8)
        self._effort = min(max(self._effort, wanted), MOST_EFFORT * self._effort)
        if self._spent * FEWEST_PLAYOUTS * len(candidates) > self._effort:
            return None
        results: dict[Move, list[Result]] = {move: [] for move in candidates}
        behind: dict[Move, tuple[Move, float]] = {}  # Whom each dropped one trailed, and by how much.
        while len(results) > 1:
            self._play_a_batch(results, share=1 / len(results).bit_length())
            if not results[next(iter(results))]:
                return None
            if not behind:
                self._set_the_scale([result for each in results.values() for result in each])
            leader, *others = self._ranked(results, favourite)
            affordable = 0 if self._is_spent else self._playouts_left // (2 * BATCH) + 1
            for place, move in enumerate(others):
                gap, error = self._gap(results[leader], results[move])
                if gap >= SIGNIFICANT * error or place >= min(affordable, max(len(others) // 2, 3)):
                    behind[move] = leader, max(0, gap)
                    del results[move]
        worths = {move: fmean(map(self._worth, each)) for move, each in results.items()}
        for move, (leader, gap) in reversed(behind.items()):
            worths[move] = worths[leader] - gap
        return Advice(worths, self._measure)

    def regret(self, best: Move, made: Move) -> Regret:
        """What the move cost, or 0 if within noise. New playouts are used: the old ones flatter the best."""
        results: dict[Move, list[Result]] = {best: [], made: []}
        self._effort, self._spent, self._playouts = self._effort // 2, 0, 0
        self._seed += 1
        while len(results[best]) < 4 * BATCH and not self._is_spent:
            self._play_a_batch(results, share=1)
        gap, error = self._gap(results[best], results[made])
        return Regret(best, gap if gap > SIGNIFICANT * error else 0, self._measure)

    @property
    def _is_spent(self) -> bool:
        return self._spent >= self._effort or time.monotonic() > self._deadline

    @property
    def _playouts_left(self) -> int:
        return (self._effort - self._spent) * self._playouts // self._spent

    def _ranked(self, results: dict[Move, list[Result]], favourite: Move | None) -> list[Move]:
        ranked = sorted(results, key=lambda move: -fmean(map(self._worth, results[move])))
        if favourite in results:
            gap, error = self._gap(results[ranked[0]], results[favourite])
            if gap < SIGNIFICANT * error:
                ranked.sort(key=lambda move: move != favourite)
        return ranked

    def _play_a_batch(self, results: dict[Move, list[Result]], share: float) -> None:
        """Adds playouts for each candidate, all with the same dice so that luck cancels between them."""
        until = self._spent + max(share, 0.4) * (self._effort - self._spent)
        for played in range(BATCH):
            if self._is_spent or (played >= FEWEST_PLAYOUTS and self._spent > until):
                return
            for move, so_far in results.items():
                so_far.append(self._play_out(move, len(so_far)))

    def _horizon(self) -> int:
        referee, rng = self._replayed(), Random(self._seed)
        for _ in range(MOVES_AHEAD if self._is_begun else MOVES_TO_THE_END):
            if referee.prompt:
                self._play(referee, heuristic_move(referee.prompt, rng), rng)
        return referee.table.round + (0 if referee.prompt else MOVES_AHEAD)

    def _replayed(self) -> Referee:
        referee = Referee(self._setup)
        referee.play_unchecked(self._moves)
        self._spent += len(self._moves) + 3
        return referee

    def _play(self, referee: Referee, move: Move, rng: Random) -> None:
        assert referee.prompt
        throwing = referee.prompt.throwing if move is THROW else None
        referee.play_unchecked([throwing.sample(rng) if throwing else move])
        self._spent += 2  # Choosing it costs as much as playing it.

    def _play_out(self, first: Move, number: int) -> Result:
        referee, move = self._replayed(), first
        table, dice = referee.table, dict[tuple[int, int], Random]()
        self._playouts += 1
        for made in range(MOVES_TO_THE_END):
            if not (prompt := referee.prompt) or table.round > self._last_round:
                break
            # Each turn has dice of its own, whatever was thrown before it.
            if (turn := (table.round, table.seat_of(prompt.player))) not in dice:
                dice[turn] = Random(hash((self._seed, number, turn)))
            if made:
                is_own = prompt.player.name == self._name
                move = (
                    move_for_lead(prompt, table, dice[turn]) if is_own else heuristic_move(prompt, dice[turn])
                )
            self._play(referee, move, dice[turn])
        return self._result(referee)

    def _result(self, referee: Referee) -> Result:
        players, outcome = referee.table.players, referee.outcome
        [me] = [player for player in players if player.name == self._name]
        others = [player.score for player in players if player is not me] or [0]
        sign = {"most": 1, "fewest": -1, "nobody": 0}[self._setup.game.board.ahead]
        lead = sign * (me.score - sum(others) / len(others))
        if outcome:
            return Result(lead, (me in outcome.winners) / max(1, len(outcome.winners)))
        return Result(lead, 0 if me.out else None)

    def _set_the_scale(self, results: Sequence[Result]) -> None:
        mean = fmean(result.lead for result in results)
        self._win_bonus = WIN_BONUS * sqrt(fmean((result.lead - mean) ** 2 for result in results)) or 1
        is_decided = all(result.share is not None for result in results)
        self._measure = Measure.CHANCE if is_decided else Measure.LEAD

    def _worth(self, result: Result) -> float:
        share = self._even if result.share is None else result.share
        if self._measure is Measure.CHANCE:
            return share + result.lead / self._win_bonus / 100  # The lead only settles ties.
        return result.lead + self._win_bonus * (share - self._even)

    def _gap(self, these: Sequence[Result], those: Sequence[Result]) -> tuple[float, float]:
        """The mean difference in worth between paired playouts, and its standard error."""
        gaps = [self._worth(this) - self._worth(that) for this, that in zip(these, those, strict=True)]
        if len(gaps) < FEWEST_PLAYOUTS:
            return fmean(gaps or [0]), inf
        mean = fmean(gaps)
        return mean, sqrt(fmean((gap - mean) ** 2 for gap in gaps) / (len(gaps) - 1))
