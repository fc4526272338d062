"""How well a robot plays."""

from enum import StrEnum, auto

from companion.messages import Refusal, msg
from companion.referee.text import folded


class Level(StrEnum):
    RANDOM = auto()
    EASY = auto()
    GOOD = auto()
    BEST = auto()


def level_called(name: str) -> Level:
    try:
        return Level(folded(name))
    except ValueError:
        unknown = msg(
            "“{level}” is no robot’s level. Use one of: {levels}.", level=name[:40], levels=", ".join(Level)
        )
        raise Refusal(unknown) from None
