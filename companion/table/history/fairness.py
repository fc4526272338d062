"""Whether the faces seen look like those of fair dice."""

from collections.abc import Sequence
from math import erfc, exp, pi, sqrt

from companion.messages import Message, msg

FEWEST_DICE = 120  # The test is valid from 30, but would then miss even a badly loaded die.


def p_value(counts: Sequence[int]) -> float:
    """The p-value of a chi-square test on six faces, in the closed form that five degrees of freedom have."""
    expected = sum(counts) / 6
    x = sum((count - expected) ** 2 / expected for count in counts)
    return erfc(sqrt(x / 2)) + sqrt(2 * x / pi) * exp(-x / 2) * (1 + x / 3)


def verdict_on(counts: Sequence[int]) -> Message:
    if (seen := sum(counts)) < FEWEST_DICE:
        return msg(
            "Too few throws to tell: {seen} dice so far, and it takes {needed}.",
            seen=seen,
            needed=FEWEST_DICE,
        )
    chance = p_value(counts)
    if chance >= 0.05:
        return msg("They look fair. Fair dice often come out this uneven.")
    if chance >= 0.01:
        return msg(
            "They look a little uneven. Fair dice seldom come out like this, so play on and look again."
        )
    return msg("They do not look fair. Fair dice almost never come out this uneven.")
