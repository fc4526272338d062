"""Options that many games have."""

from typing import Literal

from companion.games.common.reasons import verbatim
from companion.referee import Message, Number, Preset, Variant, msg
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


def lives(default: int, most: int) -> Number:
    return Number("lives", msg("Lives to start with"), default, 1, most)


def yes_or_no(name: str, label: Message, default: Literal["yes", "no"]) -> Variant:
    answers = {"yes": msg("yes"), "no": msg("no")}
    return Variant(name, label, {default: answers[default]} | answers)


def known_as(name: str, **options: Setting) -> Preset:
    """The way to play that comes nearest to the game of this name."""
    return Preset(verbatim(name), options)
