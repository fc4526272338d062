"""Reads and writes the records. When a write returns, it is on the disk.

The table `totals` counts every game but the live one, which is counted when they are read.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import TypeVar

from msgspec import DecodeError, Raw, json
from msgspec.structs import replace

from companion.store.open_database import OpenDatabase
from companion.store.packed_moves import PackedMoves
from companion.store.records import GameRecord, MoveRecord, Totals, totals_of
from companion.store.renaming import games_to_rename, renamed

T = TypeVar("T")

NEWEST = 2**63 - 1
BATCH = 500  # Records that are read at a time, so that a long read needs little memory and holds up no move.

# An index is used only by a query that spells its condition as the schema does.
_UNFINISHED = "NOT json_extract(record, '$.state.over') AND NOT json_extract(record, '$.ended_early')"
_DELETED = "json_extract(record, '$.deleted')"
_KEPT = f"{_DELETED} IS NOT 1"
_PARKED = f"""{_UNFINISHED} AND {_KEPT} AND id IS NOT (SELECT game FROM live)
    AND EXISTS (SELECT 1 FROM moves WHERE game = id)"""


class Store(OpenDatabase):
    def start(self, version: int, game: GameRecord | None) -> int | None:
        """Moves the game on the table to history, and puts this one, or none, in its place."""
        with self._writing(version):
            self._put_on_the_table(number := self._insert(game) if game else None)
        return number

    def resume(self, version: int, number: int) -> None:
        with self._writing(version):
            self._put_on_the_table(number)

    def save(
        self, version: int | None, number: int, game: GameRecord, kept: int, moves: Sequence[MoveRecord]
    ) -> None:
        """The game's first `kept` moves stand, and these follow them."""
        with self._writing(version):
            self._update(number, game)
            self._database.execute("DELETE FROM moves WHERE game = ? AND number > ?", (number, kept))
            self._insert_moves(number, kept, moves)

    def add_to_history(self, game: GameRecord, moves: Sequence[MoveRecord] | PackedMoves) -> int:
        totals = totals_of(game, moves)  # Beforehand, since the table waits for what follows.
        with self._writing():
            number = self._insert(game)
            self._insert_moves(number, 0, moves.encoded() if isinstance(moves, PackedMoves) else moves)
            self._add_totals(totals)
        return number

    def mark(self, version: int | None, number: int, **marks: bool) -> None:
        """Sets `deleted` or `left_out`. The live game takes a version, and leaves the table if deleted."""
        with self._writing(version):
            if game := self.game(number):
                self._add_totals(self._counted(number), times=-1)
                self._update(number, replace(game, **marks))
                self._add_totals(self._counted(number))
            if marks.get("deleted") and number == self.live()[1]:
                self._put_on_the_table(None)

    def erase_deleted(self) -> None:
        with self._writing():
            self._database.execute(f"DELETE FROM moves WHERE game IN (SELECT id FROM games WHERE {_DELETED})")
            self._database.execute(f"DELETE FROM games WHERE {_DELETED}")

    def rename(self, version: int, old: str, new: str, settings: Mapping[str, object]) -> None:
        """In every game or in none, and together with these settings."""
        with self._writing(version):
            _, live = self.live()
            for number, game in games_to_rename(self.every_game(), old, new).items():
                self._update(number, after := renamed(game, old, new))
                self._insert_moves(number, 0, (renamed(move, old, new) for move in self.every_move(number)))
                if number != live:
                    self._add_totals(totals_of(game), times=-1)
                    self._add_totals(totals_of(after))
            for name, value in settings.items():
                self._set(name, value)

    def game(self, number: int) -> GameRecord | None:
        return self._games("id = ?", 1, number).get(number) if 0 < number < NEWEST else None

    def games(self, before: int = NEWEST, most: int = 20) -> dict[int, GameRecord]:
        """By number, newest first, as are all that follow."""
        return self._games(f"id < ? AND {_KEPT}", most, before)

    def parked_games(self, before: int = NEWEST, most: int = 20) -> dict[int, GameRecord]:
        """Those that left the table after their first move and before their end."""
        return self._games(f"id < ? AND {_PARKED}", most, before)

    def deleted_games(self, before: int = NEWEST, most: int = 20) -> dict[int, GameRecord]:
        return self._games(f"id < ? AND {_DELETED}", most, before)

    def games_among(self, numbers: Sequence[int]) -> dict[int, GameRecord]:
        return self._games("id IN (SELECT value FROM json_each(?))", len(numbers), _text(numbers))

    def every_game(self) -> Iterator[tuple[int, GameRecord]]:
        """The deleted ones too."""
        before = NEWEST
        while games := self._games("id < ?", BATCH, before):
            yield from games.items()
            before = min(games)

    def moves(self, number: int, after: int = 0, most: int = NEWEST) -> list[MoveRecord]:
        query = "SELECT number, record FROM moves WHERE game = ? AND number > ? ORDER BY number LIMIT ?"
        return list(self._records(MoveRecord, query, number, after, most).values())

    def every_move(self, number: int) -> Iterator[MoveRecord]:
        after = 0
        while moves := self.moves(number, after, BATCH):
            yield from moves
            after += len(moves)

    def count_moves(self, number: int) -> int:
        [[count]] = self._rows("SELECT max(number) FROM moves WHERE game = ?", number)
        return count or 0

    def totals(self) -> Totals:
        with self._lock:
            rows = self._rows("SELECT what, whose, count FROM totals")
            stored = Totals({(what, whose): count for what, whose, count in rows})
            return stored + self._totals_of(self.live()[1])

    def setting(self, name: str, kind: type[T]) -> T | None:
        """None if it is not set, or not of that kind."""
        for [value] in self._rows("SELECT value FROM settings WHERE name = ?", name):
            with suppress(DecodeError, RecursionError):
                return json.decode(value, type=kind)
        return None

    def set(self, name: str, value: object) -> None:
        with self._writing():
            self._set(name, value)

    def _read_what_starting_needs(self) -> None:
        self._totals_of(self.live()[1])
        self._rows("SELECT value FROM settings")

    def _games(self, condition: str, most: int, *values: object) -> dict[int, GameRecord]:
        query = f"SELECT id, record FROM games WHERE {condition} ORDER BY id DESC LIMIT ?"
        return self._records(GameRecord, query, *values, most)

    def _put_on_the_table(self, number: int | None) -> None:
        self._add_totals(self._totals_of(self.live()[1]))
        self._add_totals(self._totals_of(number), times=-1)
        self._database.execute("UPDATE live SET game = ?", [number])

    def _totals_of(self, number: int | None) -> Totals:
        game = self.game(number) if number else None
        return totals_of(game, self.every_move(number)) if number and game else Totals()

    def _counted(self, number: int) -> Totals:
        """The game's share of the stored totals."""
        return Totals() if number == self.live()[1] else self._totals_of(number)

    def _add_totals(self, totals: Totals, times: int = 1) -> None:
        self._database.executemany(
            "INSERT INTO totals VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET count = count + excluded.count",
            [(*key, times * count) for key, count in totals.items()],
        )
        self._database.executemany("DELETE FROM totals WHERE (what, whose, count) = (?, ?, 0)", list(totals))

    def _set(self, name: str, value: object) -> None:
        self._database.execute("REPLACE INTO settings VALUES (?, ?)", (name, _text(value)))

    def _insert(self, game: GameRecord) -> int:
        number = self._database.execute("INSERT INTO games (record) VALUES (?)", (_text(game),)).lastrowid
        assert number is not None
        return number

    def _update(self, number: int, game: GameRecord) -> None:
        self._database.execute("UPDATE games SET record = ? WHERE id = ?", (_text(game), number))

    def _insert_moves(self, game: int, after: int, moves: Iterable[MoveRecord | Raw]) -> None:
        for number, move in enumerate(moves, after + 1):
            self._database.execute("REPLACE INTO moves VALUES (?, ?, ?)", (game, number, _text(move)))


def _text(record: object) -> str:
    return json.encode(record).decode()
