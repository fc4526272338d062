"""Options that many games have."""

from companion.referee import Number, Preset, msg
from companion.referee.options import Setting


def rounds(default: int) -> Number:
    return Number("rounds", msg("Rounds"), default, 1, 50)


def purse(default: int) -> Number:
    return Number("purse", msg("Points to start with"), default, 1, 1000)


def matches(default: int) -> Number:
    return Number("matches", msg("Matches to start with"), default, 1, 20)


def goal(default: int, lowest: int, highest: int) -> Number:
    return Number("goal", msg("Play to"), default, lowest, highest, step=min(lowest, 500))


def short(**options: Setting) -> Preset:
    return Preset(msg("A short game"), options)
