"""Arithmetic on dice, in exact fractions. An expression is parsed and worked out, never run as code."""

import ast
import operator
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from functools import cache, lru_cache
from itertools import combinations
from typing import NamedTuple

from companion.messages import Refusal, msg
from companion.referee.moves import Dice

OPERATIONS: dict[str, Callable[[Fraction, Fraction | int], Fraction]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
}
_SIGNS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/"}
_PRINTED = str.maketrans("-*/", "−×÷")


class Worked(NamedTuple):
    value: Fraction
    dice: Dice


@lru_cache(maxsize=1024)  # Playouts replay the same answers again and again.
def worked_out(expression: str) -> Worked:
    try:
        return _evaluate(ast.parse(expression, mode="eval").body)
    except SyntaxError:
        raise Refusal(msg("Put one sign between each die and the next, and close each bracket.")) from None
    except ZeroDivisionError:
        raise Refusal(msg("That divides by zero.")) from None


def _evaluate(node: ast.expr) -> Worked:
    match node:
        case ast.Constant(int(digit)) if digit <= 9:
            return Worked(Fraction(digit), (digit,))
        case ast.BinOp(first, sign, second) if type(sign) in _SIGNS:
            left, right = _evaluate(first), _evaluate(second)
            return Worked(OPERATIONS[_SIGNS[type(sign)]](left.value, right.value), left.dice + right.dice)
    raise SyntaxError


def typeset(expression: str) -> str:
    return expression.translate(_PRINTED)


def answers(dice: Dice, targets: range) -> dict[int, str]:
    """Each target that can be made by using every die once, with a short expression for it."""
    ways = _solutions(tuple(sorted(dice)))
    return {target: ways[Fraction(target)] for target in targets if Fraction(target) in ways}


@cache
def _solutions(dice: Dice) -> Mapping[Fraction, str]:
    if len(dice) == 1:
        return {Fraction(dice[0]): str(dice[0])}
    return dict(sorted(_combined(dice), key=lambda solution: -len(solution[1])))


def _combined(dice: Dice) -> Iterator[tuple[Fraction, str]]:
    for some, others in _splits(dice):
        for a, left in _solutions(some).items():
            for b, right in _solutions(others).items():
                for sign, operation in OPERATIONS.items():
                    if b or sign != "/":
                        yield operation(a, b), _bracketed(left) + sign + _bracketed(right)


def _splits(dice: Dice) -> Iterator[tuple[Dice, Dice]]:
    for size in range(1, len(dice)):
        for places in combinations(range(len(dice)), size):
            yield tuple(dice[i] for i in places), tuple(die for i, die in enumerate(dice) if i not in places)


def _bracketed(expression: str) -> str:
    return expression if len(expression) == 1 else f"({expression})"
