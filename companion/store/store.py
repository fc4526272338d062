"""Reads and writes the records. When a write returns, it is on the disk.

The table `totals` counts every game but the live one, which is counted when they are read.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import TypeVar

from msgspec import DecodeError, Raw, json
from msgspec.structs import replace

from companion.store.database import live_in, set_live
from companion.store.erasing import erase
from companion.store.open_database import OpenDatabase
from companion.store.packed_moves import PackedMoves
from companion.store.records import GameRecord, MoveRecord, Rename, Totals, totals_of
from companion.store.renaming import renamed
from companion.store.rows import as_text, put
from companion.store.totals import add_totals

T = TypeVar("T")

NEWEST = 2**63 - 1
UNSCRUBBED = "unscrubbed"
BATCH = 500  # Records that are read at a time, so that a long read needs little memory and holds up no move.

# An index is used only by a query that spells its condition as the schema does.
_UNFINISHED = "NOT json_extract(record, '$.state.over') AND NOT json_extract(record, '$.ended_early')"
_DELETED = "json_extract(record, '$.deleted')"
_KEPT = f"{_DELETED} IS NOT 1"
_PLAYED = "EXISTS (SELECT 1 FROM moves WHERE game = id)"
_SHELVED = "id IS NOT (SELECT game FROM live)"
_PARKED = f"{_UNFINISHED} AND {_KEPT} AND {_SHELVED} AND {_PLAYED}"
_BEGUN = f"({_PLAYED} OR json_array_length(record, '$.undone') > 0)"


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
        """Saves the game's record, and replaces all its moves after the first `kept` with these."""
        with self._writing(version):
            self._update(number, game)
            self._database.execute("DELETE FROM moves WHERE game = ? AND number > ?", (number, kept))
            self._insert_moves(number, kept, moves)

    def add_to_history(self, game: GameRecord, moves: Sequence[MoveRecord] | PackedMoves) -> int:
        totals = totals_of(game, moves)  # Outside the lock, since the live game waits for the write.
        with self._writing():
            number = self._insert(game)
            self._insert_moves(number, 0, moves.encoded() if isinstance(moves, PackedMoves) else moves)
            add_totals(self._database, totals)
        return number

    def mark(self, version: int | None, number: int, **marks: bool) -> None:
        """Marks a game `deleted` or `left_out`. The live one needs a version, and leaves if deleted."""
        with self._writing(version):
            if game := self.game(number):
                add_totals(self._database, self._counted(number), times=-1)
                self._update(number, replace(game, **marks))
                add_totals(self._database, self._counted(number))
            if marks.get("deleted") and number == self.live()[1]:
                self._put_on_the_table(None)

    def erase_deleted(self) -> None:
        """Erases the deleted games from this file. `UNSCRUBBED` lists their keys until no file has them."""
        with self._writing():
            deleted = self.deleted_games(most=NEWEST)
            erase(self._database, deleted)
            self._set(UNSCRUBBED, [*self.unscrubbed, *(game.key for game in deleted.values())])

    @property
    def unscrubbed(self) -> list[str]:
        return self.setting(UNSCRUBBED, list[str]) or []

    def rename(
        self, version: int, change: Rename, games: Mapping[int, GameRecord], settings: Mapping[str, object]
    ) -> None:
        """Renames a player in all of these games or in none, and saves the settings with them."""
        with self._writing(version):
            _, live = self.live()
            for number, game in games.items():
                after = replace(renamed(game, change.old, change.new), renames=[*game.renames, change])
                self._update(number, after)
                moves = (renamed(move, change.old, change.new) for move in self.every_move(number))
                self._insert_moves(number, 0, moves)
                if number != live:
                    add_totals(self._database, totals_of(game), times=-1)
                    add_totals(self._database, totals_of(after))
            for name, value in settings.items():
                self._set(name, value)

    def game(self, number: int) -> GameRecord | None:
        return self._games("id = ?", 1, number).get(number) if 0 < number < NEWEST else None

    def games(self, before: int = NEWEST, most: int = 20) -> dict[int, GameRecord]:
        """The games that are neither deleted nor yet to begin, by number. Every list here is newest first."""
        return self._games(f"id < ? AND {_KEPT} AND ({_SHELVED} OR {_BEGUN})", most, before)

    def parked_games(self, before: int = NEWEST, most: int = 20) -> dict[int, GameRecord]:
        """The games that left the table after their first move and before their end."""
        return self._games(f"id < ? AND {_PARKED}", most, before)

    def deleted_games(self, before: int = NEWEST, most: int = 20) -> dict[int, GameRecord]:
        return self._games(f"id < ? AND {_DELETED}", most, before)

    def games_among(self, numbers: Sequence[int]) -> dict[int, GameRecord]:
        return self._games("id IN (SELECT value FROM json_each(?))", len(numbers), as_text(numbers))

    def every_game(self) -> Iterator[tuple[int, GameRecord]]:
        """Yields every game with its number, including the deleted ones."""
        before = NEWEST
        while games := self._games("id < ?", BATCH, before):
            yield from games.items()
            before = min(games)

    def moves(self, number: int, after: int = 0, most: int = NEWEST) -> list[MoveRecord]:
        query = "moves WHERE game = ? AND number > ? ORDER BY number LIMIT ?"
        return list(self._records(MoveRecord, query, number, after, most).values())

    def every_move(self, number: int) -> Iterator[MoveRecord]:
        after = 0
        while moves := self.moves(number, after, BATCH):
            yield from moves
            after += len(moves)

    def count_moves(self, number: int) -> int:
        last = self._rows("moves WHERE game = ? ORDER BY number DESC LIMIT 1", number)
        return sum(count for _, count, _ in last)

    def totals(self) -> Totals:
        with self._lock:
            stored = Totals({(what, whose): count for what, whose, count in self._rows("totals")})
            return stored + self._totals_of(self.live()[1])

    def setting(self, name: str, kind: type[T]) -> T | None:
        """A setting's value, or None if it is not set or not of that type."""
        for _, value in self._rows("settings WHERE name = ?", name):
            with suppress(DecodeError, RecursionError):
                return json.decode(value, type=kind)
        return None

    def set(self, name: str, value: object) -> None:
        with self._writing():
            self._set(name, value)

    def _read_what_starting_needs(self) -> None:
        self._totals_of(self.live()[1])
        self._rows("settings")

    def _games(self, condition: str, most: int, *values: object) -> dict[int, GameRecord]:
        query = f"games WHERE {condition} ORDER BY id DESC LIMIT ?"
        return self._records(GameRecord, query, *values, most)

    def _put_on_the_table(self, number: int | None) -> None:
        """Replaces the game on the table. If no move was ever made in that, it is not kept."""
        version, old = live_in(self._database)
        add_totals(self._database, self._totals_of(old))
        add_totals(self._database, self._totals_of(number), times=-1)
        set_live(self._database, version, number)
        if old != number:
            self._database.execute(f"DELETE FROM games WHERE id = ? AND NOT {_BEGUN}", [old])

    def _totals_of(self, number: int | None) -> Totals:
        game = self.game(number) if number else None
        return totals_of(game, self.every_move(number)) if number and game else Totals()

    def _counted(self, number: int) -> Totals:
        """The game's share of the stored totals."""
        return Totals() if number == self.live()[1] else self._totals_of(number)

    def _set(self, name: str, value: object) -> None:
        put(self._database, "settings", name, as_text(value))

    def _insert(self, game: GameRecord) -> int:
        # Insert an empty row first, since its number is part of its checksum.
        number = self._database.execute("INSERT INTO games (record) VALUES ('{}')").lastrowid
        assert number is not None
        self._update(number, game)
        return number

    def _update(self, number: int, game: GameRecord) -> None:
        put(self._database, "games", number, as_text(game))

    def _insert_moves(self, game: int, after: int, moves: Iterable[MoveRecord | Raw]) -> None:
        for number, move in enumerate(moves, after + 1):
            put(self._database, "moves", game, number, as_text(move))
