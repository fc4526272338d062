from collections.abc import Iterator
from functools import lru_cache, partial
from operator import itemgetter

from companion.games.common.options import goal, short
from companion.games.common.patterns import without
from companion.games.common.races import race
from companion.games.common.reasons import NOTHING
from companion.games.common.rethrows import ALL_AGAIN, last_throw
from companion.referee import (
    FACES,
    Blurb,
    Dice,
    Example,
    Kind,
    Message,
    Names,
    Outcome,
    Race,
    Table,
    game,
    msg,
    nmsg,
)


@game(
    id="sevens",
    names=Names("Sevens", "7-spelet", "7-spillet"),
    kind=Kind.NERVE,
    dice=6,
    typical_throws=150,
    board=Race(),
    options=[goal(40, 5, 100)],
    presets=[short(goal=15)],
    blurb=Blurb(msg("Spot the pairs that make seven."), minutes=25, age=7),
    card=[
        msg("Each pair that adds to 7 scores 1. Two such pairs and two 1s score 4."),
        msg("One such pair scores 6 with four 1s, and 8 with four dice that add to 7."),
        msg("The first to {goal} wins."),
    ],
    rulings=[ALL_AGAIN],
    examples=[Example((1, 6, 2, 5, 5, 5), 2)],
)
async def sevens(table: Table, goal: int) -> Outcome:
    table.note = msg("Pairs that make 7 score")
    return await race(table, goal, partial(last_throw, scoring=best_reading, counting=counting))


@lru_cache(maxsize=1024)  # Playouts replay the same throws again and again.
def best_reading(throw: Dice) -> tuple[int, Message]:
    return max(readings(throw), key=itemgetter(0))


def counting(throw: Dice) -> Dice:
    pairs = [face for face in FACES for _ in range(min(throw.count(face), throw.count(7 - face)))]
    return throw if best_reading(throw)[0] > 3 else tuple(pairs)


def readings(rest: Dice, pairs: int = 0) -> Iterator[tuple[int, Message]]:
    """Every way to score a throw, given the dice that remain after `pairs` pairs of seven are taken out."""
    yield (pairs, nmsg("{n} pair of seven", "{n} pairs of seven", pairs)) if pairs else NOTHING
    if rest == (1, 1):
        yield 4, msg("two pairs of seven and two 1s")
    if rest == (1, 1, 1, 1):
        yield 6, msg("a pair of seven and four 1s")
    if len(rest) == 4 and sum(rest) == 7:
        yield 8, msg("a pair of seven and four dice that make seven")
    for low in (1, 2, 3):
        if low in rest and 7 - low in rest:
            yield from readings(without(rest, (low, 7 - low)), pairs + 1)
