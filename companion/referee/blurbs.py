"""What helps a family to choose a game, and to see how it goes."""

from typing import NamedTuple

from companion.messages import Message
from companion.referee.moves import Dice


class Blurb(NamedTuple):
    fun: Message
    minutes: int  # An estimate, for four players and default options.
    age: int  # The youngest whom it suits.
    is_a_favourite: bool = False  # Offered first, until the family has its own.


class Example(NamedTuple):
    """A throw, under the default options."""

    dice: Dice
    means: int | Message  # A number is the points that it is worth.
