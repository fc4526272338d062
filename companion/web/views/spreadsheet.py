"""The history as CSV, with a row for each player of each game."""

import csv
import re
from collections.abc import Iterable, Iterator
from io import StringIO

from companion.games import all_to_play
from companion.store.records import GameRecord, everyone_in, is_unfinished
from companion.web.context import language, name_of

COLUMNS = (
    *("number", "date", "game", "name", "status", "player", "robot"),
    *("score", "rounds_won", "won", "simulated", "left_out"),
)
# A spreadsheet that expects another separator begins a cell after that one too, whatever the quotes.
_BEFORE_A_FORMULA = re.compile(r"""(?:^|(?<=[,;\t\r\n]))(?=[\s"]*[-=+@\uff0d\uff1d\uff0b\uff20])""")


def spreadsheet_of(games: Iterable[tuple[int, GameRecord]]) -> Iterator[str]:
    """Yields the file in pieces, with the byte order mark and the separator that Excel expects."""
    separator = "," if language() == "en" else ";"
    yield "\N{BYTE ORDER MARK}" + _written([COLUMNS], separator)
    for number, record in games:
        if not record.deleted:
            yield _written(_rows(number, record), separator)


def _rows(number: int, record: GameRecord) -> Iterator[tuple[object, ...]]:
    game, state = all_to_play().get(record.game), record.state
    status = "unfinished" if is_unfinished(record) else "ended early" if record.ended_early else "finished"
    robots = {robot.name: robot.level for robot in record.company.robots}
    rounds_won = dict(zip(state["scores"], record.rounds_won, strict=False))
    for name in everyone_in(record):
        yield (
            *(number, record.date, record.game, name_of(game) if game else record.game, status),
            *(name, robots.get(name), state["scores"].get(name), rounds_won.get(name)),
            *map(int, (name in state["winners"], record.simulated, record.left_out)),
        )


def _written(rows: Iterable[Iterable[object]], separator: str) -> str:
    csv.writer(text := StringIO(), delimiter=separator).writerows(map(_as_text, row) for row in rows)
    return text.getvalue()


def _as_text(cell: object) -> object:
    return _BEFORE_A_FORMULA.sub("'", cell) if isinstance(cell, str) else cell
