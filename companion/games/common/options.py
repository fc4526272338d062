"""Options that many games have."""

from companion.referee import Number, msg


def rounds(default: int) -> Number:
    return Number("rounds", msg("Rounds"), default, 1, 50)


def purse(default: int) -> Number:
    return Number("purse", msg("Points to start with"), default, 1, 1000)


def goal(default: int, lowest: int, highest: int) -> Number:
    return Number("goal", msg("Play to"), default, lowest, highest, step=min(lowest, 500))
