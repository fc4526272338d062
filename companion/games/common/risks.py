"""The chances of losing points by throwing again."""

from collections.abc import Callable
from functools import cache
from itertools import combinations_with_replacement
from math import factorial, prod

from companion.referee import FACES, Dice, Message, Risk, msg

THROW_FIRST = msg("Throw once before you can stop")
MUST_THROW = msg("You have chosen to go on, so you must throw")


def chance_that(happens: Callable[[Dice], bool], dice: int) -> float:
    """The chance that one throw of `dice` fair dice satisfies `happens`, which gets them lowest first."""
    throws = _ways_to_throw(dice)
    return sum(ways for throw, ways in throws.items() if happens(throw)) / sum(throws.values())


def going_over(limit: int, total: int, why_no_stop: Message | None = None) -> Risk:
    """The risk that one more die takes the total over the limit."""
    label = msg("Risk of going over {limit}", limit=limit)
    return Risk(lambda _: chance_that(lambda throw: total + throw[0] > limit, 1), 0, why_no_stop, label)


@cache
def _ways_to_throw(dice: int) -> dict[Dice, int]:
    return {
        throw: factorial(dice) // prod(factorial(throw.count(face)) for face in FACES)
        for throw in combinations_with_replacement(FACES, dice)
    }
