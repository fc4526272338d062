"""Erasing games for good: from a database, and from those that were set aside beside it."""

import sqlite3
from collections.abc import Collection, Iterator, Mapping
from contextlib import closing
from pathlib import Path

from msgspec import json

from companion.store.database import live_in, open_aside, set_live
from companion.store.faults import Damaged, faults
from companion.store.files import remove
from companion.store.records import GameRecord, MoveRecord, everyone_in, totals_of
from companion.store.rows import as_text, put, rows
from companion.store.schema import NewerSchema
from companion.store.totals import add_totals

_LEDGER_OF_A_GAME = "name = 'croupier' AND json_extract(value, '$.game') = ?"


def erase(database: sqlite3.Connection, games: Mapping[int, GameRecord]) -> None:
    """Deletes the games, their share of the totals, and what the settings hold of them."""
    version, live = live_in(database)
    for number, game in games.items():
        if number == live:
            set_live(database, version, None)
        else:
            add_totals(database, totals_of(game, _moves_in(database, number)), times=-1)
        database.execute("DELETE FROM moves WHERE game = ?", [number])
        database.execute("DELETE FROM games WHERE id = ?", [number])
        database.execute(f"DELETE FROM settings WHERE {_LEDGER_OF_A_GAME}", [number])
    gone = {name.casefold() for game in games.values() for name in everyone_in(game)}
    gone -= {name.casefold() for _, game in _games_in(database) for name in everyone_in(game)}
    for setting, text in list(rows(database, "settings WHERE name IN ('colours', 'animals')")):
        choices = json.decode(text, type=dict[str, int])
        kept = {name: choice for name, choice in choices.items() if name.casefold() not in gone}
        put(database, "settings", setting, as_text(kept))


def databases_aside(folder: Path, reason: str = "*") -> set[Path]:
    """The databases in `replaced-N/` and `damaged-N/`. Of some, only the log is there."""
    files = folder.glob(f"{reason}-[0-9]*/**/games*.sqlite3*")
    return {file.with_suffix(".sqlite3") for file in files}


def erase_aside(folder: Path, keys: Collection[str]) -> None:
    """Erases the games from every database that was set aside. One that cannot be read is deleted."""
    for path in databases_aside(folder):
        try:
            with faults(), closing(open_aside(path)) as database:
                games = {number: game for number, game in _games_in(database) if game.key in keys}
                with database:
                    erase(database, games)
                database.execute("VACUUM")
        except (Damaged, NewerSchema):
            with faults():
                for file in list(path.parent.glob(f"{path.name}*")):
                    remove(file)


def _games_in(database: sqlite3.Connection) -> Iterator[tuple[int, GameRecord]]:
    return ((number, json.decode(str(text), type=GameRecord)) for number, text in rows(database, "games"))


def _moves_in(database: sqlite3.Connection, number: int) -> Iterator[MoveRecord]:
    found = rows(database, "moves WHERE game = ? ORDER BY number", number)
    return (json.decode(str(text), type=MoveRecord) for *_, text in found)
