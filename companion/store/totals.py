"""The running totals of wins, games and faces. They count every game but the one on the table."""

import sqlite3

from companion.store.records import Totals
from companion.store.rows import put, rows

_ROW = "totals WHERE (what, whose) = (?, ?)"


def add_totals(database: sqlite3.Connection, totals: Totals, times: int = 1) -> None:
    for key, count in totals.items():
        if after := times * count + sum(before for *_, before in rows(database, _ROW, *key)):
            put(database, "totals", *key, after)
        else:
            database.execute(f"DELETE FROM {_ROW}", key)
