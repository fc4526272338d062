"""What a game looks like, as data. What changes during play is in the scores, marks and notes."""

from collections.abc import Mapping, Sequence
from enum import StrEnum, auto
from typing import Literal

from msgspec import Struct

from companion.messages import Message, msg, nmsg


class Unit(StrEnum):
    """What a score counts."""

    POINTS = auto()
    CHIPS = auto()
    SWEETS = auto()
    COINS = auto()
    BUTTONS = auto()
    MATCHES = auto()
    LIVES = auto()
    STEPS = auto()
    PARTS = auto()
    ROUNDS = auto()
    DICE = auto()

    def amount(self, n: int) -> Message:
        match self:
            case Unit.POINTS:
                return nmsg("{n} point", "{n} points", n)
            case Unit.CHIPS:
                return nmsg("{n} chip", "{n} chips", n)
            case Unit.SWEETS:
                return nmsg("{n} sweet", "{n} sweets", n)
            case Unit.COINS:
                return nmsg("{n} coin", "{n} coins", n)
            case Unit.BUTTONS:
                return nmsg("{n} button", "{n} buttons", n)
            case Unit.MATCHES:
                return nmsg("{n} match", "{n} matches", n)
            case Unit.LIVES:
                return nmsg("{n} life", "{n} lives", n)
            case Unit.STEPS:
                return nmsg("{n} step", "{n} steps", n)
            case Unit.PARTS:
                return nmsg("{n} part", "{n} parts", n)
            case Unit.ROUNDS:
                return nmsg("{n} round", "{n} rounds", n)
            case Unit.DICE:
                return nmsg("{n} die", "{n} dice", n)


# What a die does: it sends a chip that way, takes one, spoils the turn, scores, or adds so many points.
Effect = Literal["left", "pot", "right", "wild", "bust", "scores"] | int

MOST_POINTS = msg("The most points")


class Board(Struct, frozen=True, kw_only=True, tag_field="kind", tag=str.lower):
    unit: Unit = Unit.POINTS
    pot: bool = False
    ahead: Literal["most", "fewest", "nobody"] = "most"  # Who leads, going by the scores.
    aim: Message | None = MOST_POINTS  # How to win, briefly. It may name the table's `{goal}`.
    faces: Mapping[int, Effect] = {}  # The faces that always have the same effect.
    letters: bool = False  # The dice in use show L, C and R in place of pips.


class Ring(Board, frozen=True):
    """A board on which each player's chips or matches lie in front of them, and move between them.

    A player's mark `crosses` says how many pairs of their matches lie crossed.
    """


class ScoreSheet(Board, frozen=True):
    """A board on which points are written down round by round."""


class Race(Board, frozen=True, kw_only=True):
    """A board that shows each player's points on the way to the table's goal."""

    aim: Message | None = msg("First to {goal}")
    exact: bool = False  # More than the goal is no better.
    mark: str | None = None  # The mark that holds each player's points, if the score is something else.


class Track(Board, frozen=True):
    """A row of labelled squares. A score of n stands on the nth."""

    squares: Sequence[int]
    hazards: Sequence[int] = ()
    by_pips: bool = False  # If not, a square is reached by throwing its label.


class Checklist(Board, frozen=True):
    """A board of labelled boxes for each player. The filled ones are the keys of the player's marks."""

    boxes: Mapping[str, Message | str]
    upper: int = 0  # How many boxes, from ones up, earn the option `bonus` at its `threshold`.
    rest: Message | None = None  # The label for points that are in no box.


class Drawing(Board, frozen=True):
    """A figure for each player. A score of n shows its first n parts."""

    figure: Literal["louse"]
    parts: Sequence[Message]


class Fields(Board, frozen=True):
    """A row of fields that the players share. The table's marks count what lies on each, numbered from 1."""

    figure: Literal["fish", "court"]
    labels: Sequence[Message | str]


class Tiles(Board, frozen=True):
    """A box of tiles that are numbered from 1. The table's marks hold those that are shut."""

    count: int


class Cups(Board, frozen=True):
    """A cup for each player. The score is how many dice are under it, and the hand is what it has shown."""


class BettingLayout(Board, frozen=True):
    """Labelled fields for stakes. A player's marks hold the stake on each."""

    fields: Mapping[str, Message | str]
    caption: Message | None = None  # What the stakes are on, if there are no fields.


class Throws(Board, frozen=True):
    """A board that shows the last throw, and the scores or else a chart. The table's marks count each sum."""
