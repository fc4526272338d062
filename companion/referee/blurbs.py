"""The short description and the example throws that help a family to choose a game."""

from typing import NamedTuple

from companion.messages import Message
from companion.referee.moves import Dice


class Blurb(NamedTuple):
    fun: Message
    minutes: int  # An estimate, for four players and default options.
    age: int  # The lowest age that it suits.
    is_a_favourite: bool = False  # Offered first, until the family has favourites of its own.


class Example(NamedTuple):
    """An example throw, and what it means under the default options."""

    dice: Dice
    means: int | Message  # A number is the points that it is worth.
