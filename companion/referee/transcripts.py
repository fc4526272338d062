"""A game as plain text: `game`, `players`, any `option`s, and then a move a line."""

import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

from companion.messages import Message, Refusal, msg
from companion.referee.game import Game, Setup
from companion.referee.notation import parse_move, split_verb
from companion.referee.options import Setting
from companion.referee.referee import Referee
from companion.referee.text import decoded, tidied, visible

LARGEST_TRANSCRIPT = 2_000_000  # Bytes: over 100,000 moves.

_WORD_PROCESSORS = (b"{\\rtf", b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF")  # RTF, Word or Pages, and PDF.
_LINE_END = re.compile("\r{0,2}\n|\r")  # A file that was converted twice has two returns.
_NAMING = re.compile(r"\s*(?:players|join|sit:?\s*\d+)(?![a-z]):?(.*)", re.IGNORECASE)
_SEVERAL = re.compile(r"[;&\t]|(?:^|\s)(?:and|och|og)\s", re.IGNORECASE)
# As in “Ann, Bo, and Cy”. “And” or “Og” with one capital may begin a name, so it is kept.
_LAST_AND = re.compile(r",\s*(?:and|och|og|AND|OCH|OG|&)\s+(?=[^,\s][^,]*$)")
_OUT_OF_ORDER = msg("A transcript has one game, then its players, then options, and then moves.")

FindGame = Callable[[str], Game]
Lines = deque[tuple[int, str]]


class BadLine(Refusal):
    def __init__(self, line: int, message: Message) -> None:
        super().__init__(message)
        self.line = line


class LineWarning(NamedTuple):
    """A warning about a line that is played as written, though something else may have been meant."""

    line: int
    message: Message


def written(
    game: str, players: Iterable[str], options: Mapping[str, Setting], moves: Iterable[object]
) -> str:
    settings = [f"option {name} {value}" for name, value in options.items()]
    return "\n".join([f"game {game}", f"players {', '.join(players)}", *settings, *map(str, moves), ""])


def transcript_of(referee: Referee) -> str:
    return written(referee.setup.game.id, referee.setup.players, referee.setup.options, referee.moves)


def replaying(data: bytes, find_game: FindGame) -> Iterator[Referee]:
    """Yields the same referee at a transcript's opening and after each move. A bad line raises `BadLine`."""
    lines = _with_visible_names(_lines(tidied(_text(data))))
    referee = Referee(_read_setup(lines, find_game))
    yield referee
    for number, line in lines:
        try:
            referee.play(parse_move(line))
        except Refusal as refusal:
            is_heading = split_verb(line)[0] in ("game", "players", "option")
            raise BadLine(number, _OUT_OF_ORDER if is_heading else refusal.message) from refusal
        yield referee


def warnings_in(data: bytes) -> list[LineWarning]:
    return [
        LineWarning(
            number,
            msg("“{name}” is one player. If they are several, put commas between them.", name=visible(name)),
        )
        for number, name in _names(_lines(_text(data)))
        if _SEVERAL.search(name.strip(";&"))
    ]


def _text(data: bytes) -> str:
    if len(data) > LARGEST_TRANSCRIPT:
        raise BadLine(1, msg("A transcript has at most {limit} MB.", limit=LARGEST_TRANSCRIPT // 1_000_000))
    if data.startswith(_WORD_PROCESSORS):
        raise BadLine(1, msg("This is a formatted document. Save it as plain text (.txt), and try again."))
    try:
        return decoded(data)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise BadLine(line, msg("This is not text in UTF-8, UTF-16 or Windows-1252.")) from error


def _lines(text: str) -> Lines:
    lines = (line.partition("#")[0].strip(" ") for line in _LINE_END.split(text.rstrip("\x1a")))
    return deque((number, line) for number, line in enumerate(lines, 1) if line)


def _names(lines: Lines) -> Iterator[tuple[int, str]]:
    for number, line in lines:
        if naming := _NAMING.match(line):
            yield from ((number, name.strip()) for name in _listed(naming[1]) if name.strip())


def _listed(names: str) -> list[str]:
    return _LAST_AND.sub(",", names.removesuffix(",")).split(",")


def _with_visible_names(lines: Lines) -> Lines:
    """The lines with hidden characters stripped from names, unless a name would end up empty or a duplicate.

    An old game with such names must still replay.
    """
    typed = {name.casefold() for _, name in _names(lines)}
    if len({visible(name) for name in typed} - {""}) < len(typed):
        return lines
    return deque((number, visible(line) if _NAMING.match(line) else line) for number, line in lines)


def _read_setup(lines: Lines, find_game: FindGame) -> Setup:
    number, name = _heading(lines, "game", "game lcr", after=0)
    with errors_at(number):
        game = find_game(name)
    number, names = _heading(lines, "players", "players Ann, Bo, Cy", after=number)
    with errors_at(number):
        players = _seating(game, names)
    options: dict[str, Setting] = {}
    while lines and split_verb(lines[0][1])[0] == "option":
        number, line = lines.popleft()
        with errors_at(number):
            name, value = game.setting(*split_verb(split_verb(line)[1].replace("=", " ", 1)))
            if options.setdefault(name, value) != value:
                raise Refusal(msg("“{name}” is already set.", name=name))
    return game.set_up(players, options)


def _seating(game: Game, names: str) -> tuple[str, ...]:
    if "," not in names and re.search("[ ;]", names) and game.players[0] > 1:
        raise Refusal(msg("Put commas between the names."))
    return game.seating(_listed(names))


def _heading(lines: Lines, keyword: str, example: str, after: int) -> tuple[int, str]:
    number, line = lines.popleft() if lines else (after + 1, "")
    verb, details = split_verb(line)
    if verb != keyword or not details:
        raise BadLine(number, msg("A line like “{example}” must come here.", example=example))
    return number, details


@contextmanager
def errors_at(line: int) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise BadLine(line, refusal.message) from refusal
