"""Changes a player's name wherever a record holds it. It needs no rules, so it works for any game."""

import re
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from msgspec import convert, to_builtins
from msgspec.structs import replace

from companion.messages import Refusal, msg
from companion.store.records import GameRecord, MoveRecord, Rename

Record = TypeVar("Record", GameRecord, MoveRecord)

# The fields of records, and the parameters of messages, that hold a name or a list of names.
_NAMING = {"player", "players", "joined", "turn", "winners", "giver", "receiver", "name", "names", "other"}
_NAMING |= {"coached", "counting"}
_JOINING = re.compile(r"(join |sit \d+ )(.+)")


class SatTogether(Refusal):
    def __init__(self, old: str, new: str, number: int, game: GameRecord) -> None:
        super().__init__(
            msg("“{old}” and “{new}” sat in the same game, so they cannot be one player.", old=old, new=new)
        )
        self.number, self.game = number, game


def games_to_rename(games: Iterable[tuple[int, GameRecord]], old: str, new: str) -> dict[int, GameRecord]:
    """The games that a person sat in. A robot of the same name is somebody else."""
    found = {}
    for number, game in games:
        robots = {robot.name.casefold() for robot in game.company.robots}
        if old.casefold() in (players := _players_in(game)) - robots:
            if new.casefold() in players - {old.casefold()}:
                raise SatTogether(old, new, number, game)
            found[number] = game
    return found


def renamed(record: Record, old: str, new: str) -> Record:
    player = old.casefold()
    fields = _with_names(to_builtins(record), lambda name: new if name.casefold() == player else name)
    return convert(fields, type(record))


def renamed_by(changes: Iterable[Rename], record: Record) -> Record:
    for change in changes:
        record = renamed(record, change.old, change.new)
    return record


def merges_in(game: GameRecord) -> list[Rename]:
    """The merges that have not been undone, each with the name that its player has now."""
    seats: dict[str, list[Rename]] = {}  # By the player's present name.
    for change in game.renames:
        merges = seats.pop(change.old.casefold(), [])
        former = [merge.old.casefold() for merge in merges]
        if change.is_a_merge:
            merges.append(change)
        elif change.new.casefold() in former:
            del merges[former.index(change.new.casefold()) :]
        seats[change.new.casefold()] = [replace(merge, new=change.new) for merge in merges]
    return [merge for merges in seats.values() for merge in merges]


def _players_in(game: GameRecord) -> set[str]:
    """The casefolded names of a game's players, including any who would join by an undo or a redo."""
    players: set[str] = set()

    def note(name: str) -> str:
        players.add(name.casefold())
        return name

    _with_names(to_builtins(game), note)
    return players


def _with_names(value: Any, change: Callable[[str], str], field: str = "") -> Any:
    match value:
        case _ if field == "renames":
            return value
        case str() if field in _NAMING:
            return change(value)
        case str() if joining := _JOINING.fullmatch(value):
            return joining[1] + change(joining[2])
        case dict() if field == "scores":
            return {change(name): score for name, score in value.items()}
        case dict():
            return {key: _with_names(part, change, key) for key, part in value.items()}
        case list() | tuple():
            return [_with_names(part, change, field) for part in value]
    return value
