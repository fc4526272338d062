"""Who sits at the table, and what they hold."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from companion.messages import Message, Refusal, msg
from companion.referee.moves import Dice
from companion.referee.text import tidied

MOST_PLAYERS = 12
LONGEST_NAME = 24


class Cup(NamedTuple):
    """Dice that were thrown in secret. The rules do not know their faces until they are shown."""

    shake: int  # Tells it from the game's other secret throws.
    dice: int


@dataclass(eq=False, slots=True)
class Purse:
    """A holder of chips, matches or points. Only the table changes a score, so each change has an event."""

    score: int = field(default=0, kw_only=True)


@dataclass(eq=False, slots=True)
class Player(Purse):
    name: str
    playing: bool = True  # False once out or finished.
    out: bool = False
    went_out_in: int = 0  # The round.
    rounds_won: int = 0
    marks: dict[str, int] = field(default_factory=dict)  # What is written on this player's part of the board.
    note: Message | None = None  # Shown by the name: a lucky number, a stake.
    hand: Dice = ()  # Shown before the player, for the others to beat. It is wiped with the note.
    cup: Cup | None = None


def has_any(player: Player) -> bool:
    return player.score > 0


def checked_name(typed: str) -> str:
    """The tidied name, if a transcript can hold it. Callers apply `visible` to new names, not stored ones."""
    name = tidied(typed)
    if not name:
        raise Refusal(msg("Every player needs a name."))
    check_name_text(name)
    if "," in name or "#" in name:
        raise Refusal(msg("“{name}” cannot be a name, since it has a comma or a #.", name=name))
    return name


def check_name_text(name: str) -> None:
    if any(unicodedata.category(letter) in ("Cc", "Cs", "Zl", "Zp") for letter in name):
        raise Refusal(msg("A name cannot hold a line break or another control character."))
    if len(name) > LONGEST_NAME:
        start = name[:LONGEST_NAME]
        raise Refusal(
            msg(
                "“{start}…” is too long: a name has at most {limit} characters.",
                start=start,
                limit=LONGEST_NAME,
            )
        )


def name_clash(name: str, taken: Iterable[str]) -> Message | None:
    if any(name.casefold() == other.casefold() for other in taken):
        return msg("Two players are called “{name}”. Add an initial to one of them.", name=name)
    return None


def checked_names(typed: Sequence[str]) -> tuple[str, ...]:
    names = tuple(map(checked_name, typed))
    for seat, name in enumerate(names):
        if clash := name_clash(name, names[:seat]):
            raise Refusal(clash)
    return names
