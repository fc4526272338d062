"""The Yatzy family: throw up to three times, and write the hand in an empty box."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from companion.games.common.box_names import TRANSLATIONS
from companion.games.common.keeping import keeping, throw_the_rest
from companion.games.common.patterns import showing
from companion.games.common.reasons import FACE_NAMES
from companion.referee import (
    Checklist,
    Dice,
    Example,
    Message,
    Number,
    Only,
    Player,
    Table,
    Unit,
    Variant,
    msg,
)
from companion.referee.moves import Keep, Pick
from companion.referee.offers import Choice, Choosing
from companion.referee.options import Option

THROWS = 3
WRITING = msg("After up to three throws, write the hand in an empty box. One that it does not fit scores 0.")
FORCED = Only(msg("The boxes are filled in order, from the top."), "order", ["forced"])
BONUS = Only(msg("{threshold} in ones to sixes earns {bonus} extra."), "bonus")
UPPER_ALONE = Only(msg("Only ones to sixes are played."), "sheet", ["upper"])
FORCED_YATZY = msg("Forced Yatzy")


class Box(NamedTuple):
    label: Message
    points: Callable[[Dice], int]


class Jokers(NamedTuple):
    box: str  # Once this box is filled, a hand of all alike is a joker.
    extra: int  # Extra points for each joker, if that box holds points.
    fits: Mapping[str, int]


class Turn(NamedTuple):
    hand: Dice
    throws_left: int


def _pips_showing(face: int, hand: Dice) -> int:
    return sum(showing(hand, face))


UPPER = {
    box: Box(FACE_NAMES[face], partial(_pips_showing, face))
    for face, box in enumerate(["ones", "twos", "threes", "fours", "fives", "sixes"], 1)
}


def board_of(boxes: Mapping[str, Box], rest: Message | None = None) -> Checklist:
    return Checklist({name: box.label for name, box in boxes.items()}, len(UPPER), rest)


def in_the_box(box: Box, hand: Dice) -> Example:
    return Example(hand, msg("{box}: {points}", box=box.label, points=Unit.POINTS.amount(box.points(hand))))


def sheet_options(bonus: int, threshold: int) -> list[Option]:
    orders = {"free": msg("in any order"), "forced": msg("from the top")}
    return [
        Variant("order", msg("Boxes are filled"), orders),
        Number("bonus", msg("Bonus"), bonus, 0, 200, step=5),
        Number("threshold", msg("Points for the bonus"), threshold, 1, 126),
        Variant("sheet", msg("The sheet"), {"whole": msg("all boxes"), "upper": msg("ones to sixes")}),
    ]


def on_a_whole_sheet(rule: Message) -> Only:
    return Only(rule, "sheet", ["whole"])


@dataclass
class Sheet:
    table: Table
    boxes: Mapping[str, Box]
    order: str
    bonus: int
    threshold: int
    sheet: str

    def __post_init__(self) -> None:
        if self.sheet == "upper":
            self.boxes, self.table.board = UPPER, board_of(UPPER)

    async def take_turn(self, player: Player, throws: int = THROWS) -> Turn:
        table = self.table
        table.throws_left = throws
        hand = await table.roll(player)
        for left in reversed(range(throws)):
            points = self.points_for(player, hand)
            choices = [Choice(Pick(box), self.boxes[box].label, points[box]) for box in points]
            picking = Choosing(choices, translations=TRANSLATIONS)
            table.throws_left, player.note = left, None
            if left:
                question = msg("Keep dice and throw again, or pick a box")
                move = await table.ask(player, question, keeping(hand), picking)
            else:
                move = await table.ask(player, msg("Pick a box"), picking)
            if not isinstance(move, Keep):
                break
            hand = await throw_the_rest(table, player, move.dice)
        assert isinstance(move, Pick)
        self._write(player, move.choice, points[move.choice])
        return Turn(hand, left)

    def points_for(self, player: Player, hand: Dice) -> dict[str, int]:
        """The points that the hand would score in each box that may be picked."""
        empty = [box for box in self.boxes if box not in player.marks]
        return {box: self.boxes[box].points(hand) for box in (empty[:1] if self.order == "forced" else empty)}

    def _write(self, player: Player, box: str, points: int) -> None:
        had_the_bonus = self._earns_the_bonus(player)
        player.marks[box] = points
        self.table.award(player, points, self.boxes[box].label)
        if self.bonus and self._earns_the_bonus(player) and not had_the_bonus:
            why = msg("bonus for {threshold} in ones to sixes", threshold=self.threshold)
            self.table.award(player, self.bonus, why)

    def _earns_the_bonus(self, player: Player) -> bool:
        return sum(player.marks.get(box, 0) for box in UPPER) >= self.threshold
