"""The Yatzy family, played for the highest expected score: exactly, unless there are too many sheets."""

from collections.abc import Mapping
from functools import lru_cache
from random import Random

import numpy as np

from companion.games.common.notes import number_in_the_note
from companion.games.common.patterns import all_alike
from companion.games.common.sheets import THROWS, UPPER, Box, Jokers
from companion.messages import Message, msg
from companion.referee.game import Game
from companion.referee.moves import Dice, Keep, Move, Pick, Roll
from companion.referee.referee import Referee
from companion.referee.seats import Player
from companion.robots.advice import THROW, Advice, Measure
from companion.robots.strategies.sheet import estimates, exact
from companion.robots.strategies.sheet.rules import Rules, Sheets, ValueFunction
from companion.robots.strategy import AnalyticStrategy, Floats, Position

LAST_TURNS = 8
DRAWS = 20_000


class Turn:
    """The worths of a turn's moves on one sheet, with a column for each number of throws left at its end."""

    def __init__(self, rules: Rules, sheets: Sheets, value_of: ValueFunction) -> None:
        self.rules, self.sheets, self.value_of = rules, sheets, value_of
        self._written = rules.in_the_best_box(sheets, value_of)
        self._hands = [self._written[:, 0]]

    def hands_with(self, throws_left: int) -> Floats:
        while len(self._hands) <= throws_left:
            written = self._written[:, self._column(len(self._hands))]
            self._hands.append(np.maximum(written, self.rules.hands.with_the_best_keep(self._hands[-1])))
        return self._hands[throws_left]

    def keeping(self, keeps: list[Dice], throws_left: int) -> list[float]:
        return self.rules.hands.worths_of(keeps, self.hands_with(throws_left - 1))

    def writing(self, box: str, points: int, hand: Dice, throws_left: int) -> float:
        worths = self.rules.writing(
            self.sheets, self.rules.boxes.index(box), np.array([points]), self.value_of
        )
        extra = self.rules.extra_for_a_joker(self.sheets)[0] if all_alike(hand) else 0
        return float(worths[0, self._column(throws_left)] + extra)

    def aim_of(self, keep: Dice) -> str:
        """The box that contributes most to the keep's chance of a better than average result."""
        boxes = self.rules.by_box(self.sheets, self.value_of)
        worths = np.stack([each[rows, 0] for each, rows in boxes.values()], axis=1)
        best = worths.max(axis=1, keepdims=True)
        hands = self.rules.hands
        usual = hands.after_keeping(best)[len(keep)][hands.row(keep)]
        promise = hands.after_keeping((worths == best) * np.maximum(best - usual, 0))
        return self.rules.boxes[list(boxes)[int(promise[len(keep)][hands.row(keep)].argmax())]]

    def _column(self, throws_left: int) -> int:
        return throws_left if self.rules.saves else 0


class Sheet(AnalyticStrategy):
    def __init__(
        self,
        game: Game,
        boxes: Mapping[str, Box],
        order: str,
        bonus: int,
        threshold: int,
        sheet: str,
        saving: str = "no",
        jokers: Jokers | None = None,
    ) -> None:
        if sheet == "upper":
            boxes, jokers = UPPER, None
        is_forced, saves = order == "forced", saving == "yes"
        self._rules = Rules(
            boxes, game.dice, jokers, is_forced=is_forced, bonus=bonus, threshold=threshold, saves=saves
        )
        self._labels = {name: box.label for name, box in boxes.items()}
        self._is_exact, self._at_par = exact.can_be_solved(self._rules), estimates.at_par(self._rules)
        self._turn = lru_cache(maxsize=256)(self._new_turn)
        self.problem = str(self._rules)

    def solve(self) -> Floats:
        return exact.solve(self._rules) if self._is_exact else estimates.fit(self._rules)

    def advise(self, position: Position) -> Advice:
        worths = self._worths(position, is_solved=True)
        return Advice(worths, Measure.FINAL_SCORE, self._is_exact)

    def why(self, position: Position, move: Move) -> Message | None:
        if not (isinstance(move, Keep) and move.dice):
            return None
        aim = self._turn_in(position, is_solved=True).aim_of(move.dice)
        return msg("Aim for {box}.", box=self._labels[aim])

    def good_move(self, position: Position) -> Move:
        return Advice(self._worths(position, is_solved=False), Measure.NONE).move

    def chances(self, referee: Referee) -> list[float] | None:
        """Each seat's chance, taking final scores as normal, since playouts are slow. None near the end."""
        players, rules = referee.table.players, self._rules
        if not referee.prompt or sum(len(rules.boxes) - len(each.marks) for each in players) <= LAST_TURNS:
            return None
        means = [self._after_this_round(player, referee) for player in players]
        spreads = [estimates.spread(rules, rules.sheet_of(each.marks, np.array(0))) for each in players]
        scores = np.random.default_rng(0).normal(means, spreads, (DRAWS, len(players)))
        shares: list[float] = (np.bincount(scores.argmax(axis=1), minlength=len(players)) / DRAWS).tolist()
        return shares

    def _after_this_round(self, player: Player, referee: Referee) -> float:
        """The player's expected final score. Estimates run low, so all are made from the same round on."""
        if referee.prompt and player is referee.prompt.player:
            return max(self._worths(Position(referee, Random()), self.is_ready).values())
        saved = number_in_the_note(player)
        if len(player.marks) < referee.table.round:
            return (
                player.score
                + self._turn_of(player, saved + THROWS, self.is_ready).keeping([()], saved + THROWS)[0]
            )
        return player.score + float(
            self._value_function(self.is_ready)(self._rules.sheet_of(player.marks, np.array(saved)))
        )

    def _worths(self, position: Position, is_solved: bool) -> dict[Move, float]:
        prompt, turn = position.prompt, self._turn_in(position, is_solved)
        left, worths = position.referee.table.throws_left or 0, dict[Move, float]()
        if prompt.throwing:
            [worths[THROW]] = turn.keeping([prompt.aside], left)
        for choice in prompt.choices:
            last = position.referee.calls[-1]
            assert isinstance(choice.move, Pick)
            assert isinstance(last.move, Roll)
            hand = last.prompt.aside + last.move.dice
            worths[choice.move] = turn.writing(choice.move.choice, choice.worth or 0, hand, left)
        if prompt.keeping and (self._rules.saves or not position.is_final_hand):
            keeps = sorted(prompt.keeping.keeps, key=len, reverse=True)
            worths |= zip(map(Keep, keeps), turn.keeping(keeps, left), strict=True)
        return {move: prompt.player.score + worth for move, worth in worths.items()}

    def _turn_in(self, position: Position, is_solved: bool) -> Turn:
        return self._turn_of(position.prompt.player, position.referee.table.throws_left or 0, is_solved)

    def _turn_of(self, player: Player, throws: int, is_solved: bool) -> Turn:
        columns = (throws // 8 + 1) * 8 if self._rules.saves else 1  # Rounded up, to serve the whole turn.
        return self._turn(tuple(player.marks.items()), columns, is_solved)

    def _new_turn(self, marks: tuple[tuple[str, int], ...], columns: int, is_solved: bool) -> Turn:
        return Turn(
            self._rules,
            self._rules.sheet_of(dict(marks), np.arange(columns)),
            self._value_function(is_solved),
        )

    def _value_function(self, is_solved: bool) -> ValueFunction:
        if not is_solved:
            return self._at_par
        assert self.solution is not None
        return (exact.value_function if self._is_exact else estimates.fitted)(self._rules, self.solution)


STRATEGY = Sheet
