"""Rows that carry a checksum of their other columns, so that a changed digit is noticed."""

import sqlite3
import zlib
from collections.abc import Iterator
from typing import Any

from msgspec import json

from companion.store.faults import Damaged


def checksum(*values: object) -> int:
    return zlib.crc32("\n".join(map(str, values)).encode())


def rows(database: sqlite3.Connection, source: str, *values: object) -> Iterator[tuple[Any, ...]]:
    """Reads whole rows from a table and any clauses after its name. Raises `Damaged` at a bad checksum."""
    found = database.execute(f"SELECT * FROM {source}", values)
    if found.description[-1][0] != "checksum":  # An older schema, in a backup or on a full disk.
        yield from found
        return
    for row in found:
        if row[-1] != checksum(*row[:-1]):
            raise Damaged(f"{source.split()[0]}: CRC-32")
        yield row[:-1]


def put(database: sqlite3.Connection, table: str, *values: object) -> None:
    """Writes a row with its checksum, in place of any that has the same key."""
    database.execute(f"REPLACE INTO {table} VALUES (?{', ?' * len(values)})", (*values, checksum(*values)))


def as_text(record: object) -> str:
    return json.encode(record).decode()
