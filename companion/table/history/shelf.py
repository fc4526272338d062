"""The games that are kept: putting one back on the table, adding one, and deleting or leaving out one."""

import threading
from collections.abc import Iterable
from contextlib import nullcontext
from itertools import zip_longest

from companion.games import find_game
from companion.messages import Refusal, msg
from companion.store.packed_moves import PackedMoves
from companion.store.records import GameRecord, MoveRecord
from companion.store.renaming import renamed_by
from companion.table.game.live import LiveTable
from companion.table.game.records import resumed
from companion.table.game.snapshot import Match
from companion.table.history.comments import date_in
from companion.table.history.transcripts import imported

MOST_MOVES_TO_RESUME = 20_000  # The table holds a whole game in memory.


class Shelf:
    def __init__(self, table: LiveTable) -> None:
        self._table, self._store = table, table.store
        self._lock = threading.Lock()  # While it is held, no stored game can come onto the table.

    def resume(self, number: int, version: int | None = None) -> None:
        """Puts a stored game on the table, and parks the one that was there."""
        with self._lock:
            if not self._is_live(number):
                self.match(number)
                with self._table.reloading(version) as next_version:
                    self._store.resume(next_version, number)

    def mark(self, number: int, **marks: bool) -> None:
        """Sets a game's `deleted` or `left_out`. The table is reloaded only if that game is on it."""
        with self._lock:
            self._game(number)
            with self._table.reloading() if self._is_live(number) else nullcontext() as version:
                self._store.mark(version, number, **marks)

    def add(self, transcript: bytes) -> tuple[int, bool]:
        """Imports a transcript. Returns the game's number, and whether it was stored already."""
        (game, moves), date = imported(transcript), date_in(transcript)
        with self._lock:
            for number, other in self._store.every_game():
                is_a_candidate = other.game == game.game and date in (None, other.date)
                if is_a_candidate and self._is_the_same(number, other, game, moves):
                    return number, True
            return self._store.add_to_history(game, moves), False

    def _is_the_same(self, number: int, stored: GameRecord, game: GameRecord, moves: PackedMoves) -> bool:
        """Whether a transcript is of the stored game. It may be from before any of that game's renames."""
        for first in range(len(stored.renames) + 1):
            since = stored.renames[first:]
            is_alike = _signature(renamed_by(since, game)) == _signature(stored)
            if is_alike and _are_the_same(
                self._store.every_move(number), (renamed_by(since, move) for move in moves)
            ):
                return True
        return False

    def _is_live(self, number: int) -> bool:
        return self._store.live()[1] == number

    def _game(self, number: int) -> GameRecord:
        if game := self._store.game(number):
            return game
        raise Refusal(msg("That game is no longer in the history."))

    def match(self, number: int) -> Match:
        """A stored game, played through again. It is refused if it could not be put on the table."""
        if (game := self._game(number)).deleted:
            raise Refusal(msg("That game has been deleted. Restore it in History first."))
        if self._store.count_moves(number) > MOST_MOVES_TO_RESUME:
            raise Refusal(msg("A game of over {most} moves cannot be resumed.", most=MOST_MOVES_TO_RESUME))
        if not (referee := resumed(game, moves := self._store.moves(number))):
            raise Refusal(msg("The rules have been corrected since that game, so it cannot be resumed."))
        return Match.of(number, game, moves, referee)


def _signature(game: GameRecord) -> tuple[object, ...]:
    players, scores = [name.casefold() for name in game.players], list(game.state["scores"].values())
    defaults = find_game(game.game).settings({})  # An option that is newer than the record is not in it.
    return {**defaults, **game.options}, game.simulated, players, scores


def _are_the_same(these: Iterable[MoveRecord], those: Iterable[MoveRecord]) -> bool:
    pairs = zip_longest(these, those)
    return all(this and that and this.text.casefold() == that.text.casefold() for this, that in pairs)
