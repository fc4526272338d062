"""Writes the current schema's test database. Run it once for each new step, and never edit an older dump."""

import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from companion.games import find_game
from companion.referee.notation import parse_move
from companion.store.database import DATABASE
from companion.store.schema import MIGRATIONS
from companion.table.services import opened

with tempfile.TemporaryDirectory() as folder:
    with opened(Path(folder), {"none": None}) as services:
        table = services.table
        services.characters.colours.remember({"Åsa": 4})
        for moves in (["roll 6", "roll 2", "stop", "roll 1", *["roll 6"] * 16, "stop"], ["roll 5", "roll 6"]):
            table.start(find_game("pig").set_up(["Åsa", "Bo"]))
            for move in moves:
                if table.match.prompt:
                    table.play(parse_move(move), table.version)
        table.undo(table.version)
    with closing(sqlite3.connect(Path(folder) / DATABASE)) as database:
        lines = [*database.iterdump(), f"PRAGMA user_version = {len(MIGRATIONS)};", ""]
Path(__file__).with_name(f"schema-{len(MIGRATIONS)}.sql").write_text("\n".join(lines), encoding="utf-8")
