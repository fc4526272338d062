from contextlib import suppress
from fractions import Fraction
from itertools import combinations_with_replacement

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from companion.messages import Refusal
from companion.referee import FACES
from companion.referee.expressions import answers, worked_out


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("1+2*3", 7),
        ("(1 + 2) * 3", 9),
        ("6-2-1", 3),
        ("6/2/3", 1),
        ("6/(1-3/4)", 24),
        ("1/3-1", Fraction(-2, 3)),
    ],
)
def test_it_is_worked_in_exact_fractions_with_the_usual_precedence(expression, value):
    assert worked_out(expression) == (value, tuple(int(digit) for digit in expression if digit.isdigit()))


@pytest.mark.parametrize(
    "expression",
    ["", "12+3", "-1+2", "1*-2", "2**3", "5//2", "2(3)", "(1+2", "1 2", "()", "1.0", "1/(2-2)", "exit()"],
)
def test_nothing_else_is_worked_out(expression):
    with pytest.raises(Refusal):
        worked_out(expression)


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(st.text("0123+-*/() ", max_size=194))
@example("(" * 194)
@example("(" * 193 + "1")
@example("(" * 96 + "1 1" + ")" * 95)
@example("(1+" * 64)
@example("(*" * 97)
@example("-" * 193 + "1")
@example("1" + "+1" * 96)
def test_junk_never_crashes_or_hangs(expression):
    with suppress(Refusal):
        assert isinstance(worked_out(expression).value, Fraction)


def test_every_answer_that_is_found_is_right():
    for dice in combinations_with_replacement(FACES, 3):
        for target, expression in answers(dice, range(21)).items():
            value, used = worked_out(expression)
            assert (value, sorted(used)) == (target, list(dice))


def test_answers_are_found_even_by_way_of_fractions():
    assert answers((1, 3, 4, 6), range(24, 25)) == {24: "6/(1-(3/4))"}
    assert list(answers((1, 1, 1), range(21))) == [0, 1, 2, 3]
