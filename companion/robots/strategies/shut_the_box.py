"""Shut the Box, played for the fewest points from each turn."""

from collections import Counter
from functools import cache
from itertools import product

from companion.games.shut_the_box import Some, dice_for, fitting, picking
from companion.referee.game import Game
from companion.referee.moves import FACES, Move, Roll
from companion.robots.advice import THROW, Advice, Measure
from companion.robots.strategy import AnalyticStrategy, Position

WAYS_TO_THROW = {dice: Counter(map(sum, product(FACES, repeat=dice))) for dice in (1, 2)}


@cache
def points_from(tiles: Some) -> float:
    """The points that a turn ends with on average, if these tiles are open before a throw."""
    totals = WAYS_TO_THROW[dice_for(tiles)]
    fewest = {total: min(_choices(tiles, total).values(), default=sum(tiles)) for total in totals}
    return sum(fewest[total] * ways for total, ways in totals.items()) / totals.total()


def _choices(tiles: Some, total: int) -> dict[Move, float]:
    return {
        picking(way): points_from(tuple(tile for tile in tiles if tile not in way))
        for way in fitting(tiles, total)
    }


class ShutTheBox(AnalyticStrategy):
    def __init__(self, game: Game, tiles: int, rounds: int) -> None:
        self._tiles = range(1, tiles + 1)

    def advise(self, position: Position) -> Advice:
        referee = position.referee
        tiles = tuple(tile for tile in self._tiles if not referee.table.marks[tile])
        if position.prompt.throwing:
            return Advice({THROW: -points_from(tiles)}, Measure.LOSS, is_exact=True)
        throw = referee.calls[-1].move
        assert isinstance(throw, Roll)
        worths = {move: -points for move, points in _choices(tiles, sum(throw.dice)).items()}
        return Advice(worths, Measure.LOSS, is_exact=True)


STRATEGY = ShutTheBox
