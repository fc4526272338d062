"""Finds patterns in a hand of dice."""

from collections.abc import Iterable
from itertools import combinations, permutations
from operator import le, mul

from companion.referee import FACES, Dice

EVEN, ODD = (2, 4, 6), (1, 3, 5)


def alike(dice: Dice, count: int) -> list[int]:
    """The faces that show at least `count` times, highest first."""
    return [face for face in reversed(FACES) if dice.count(face) >= count]


def best_alike(dice: Dice, count: int) -> int:
    """The sum of the highest `count` dice that are alike, or 0 if there are none."""
    return count * max(alike(dice, count), default=0)


def best_groups(dice: Dice, *sizes: int) -> int:
    """The highest sum of groups of like dice of these sizes, each of a different face, or 0."""
    ways = permutations(alike(dice, min(sizes)), len(sizes))
    fitting = (faces for faces in ways if all(map(le, sizes, map(dice.count, faces))))
    return max((sum(map(mul, faces, sizes)) for faces in fitting), default=0)


def has_all(dice: Dice, lowest: int, highest: int) -> bool:
    return set(dice).issuperset(range(lowest, highest + 1))


def has_in_a_row(dice: Dice, count: int) -> bool:
    return any(has_all(dice, lowest, lowest + count - 1) for lowest in dice)


def all_alike(dice: Dice) -> bool:
    return len(set(dice)) == 1


def in_sequence(dice: Dice) -> bool:
    return sorted(dice) == list(range(min(dice), min(dice) + len(dice)))


def is_full_house(dice: Dice) -> bool:
    return sorted(map(dice.count, set(dice))) == [2, 3]


def showing(dice: Dice, *faces: int) -> Dice:
    return tuple(die for die in dice if die in faces)


def without(dice: Dice, taken: Iterable[int]) -> Dice:
    rest = list(dice)
    for die in taken:
        rest.remove(die)
    return tuple(rest)


def selections(dice: Dice, sizes: Iterable[int]) -> list[Dice]:
    """Each distinct selection of the dice that has one of these sizes, lowest die first."""
    return sorted({some for size in sizes for some in combinations(sorted(dice), size)})
