"""Makes a game of the text of a Python file."""

import ast
import inspect
import sys
from dataclasses import fields
from functools import lru_cache, partial
from pathlib import Path
from types import CoroutineType, ModuleType
from typing import Any, NamedTuple, NoReturn, cast

from companion.games.own import inspection
from companion.games.own.guard import fault_at, guarded
from companion.messages import Refusal, msg
from companion.referee.game import Game, Rules
from companion.referee.moves import Move
from companion.referee.options import Setting
from companion.referee.prompts import Prompt
from companion.referee.referee import Referee
from companion.referee.table import Outcome, Table

SECONDS_TO_LOAD = 5  # Its imports may be slow.
MOST_MOVES = 30_000


class Source(NamedTuple):
    """A game's file as it was read. Another process makes the same game of it, whatever is on the disk."""

    path: Path
    text: str


class OwnGame(Game):
    """A game whose rules run under guard."""

    def __init__(self, written: Game, source: Source, line: int, is_inspected: bool) -> None:
        super().__init__(**{field.name: getattr(written, field.name) for field in fields(Game)})
        self.source, self.line, self.is_inspected = source, line, is_inspected  # The line is that of its id.
        self.rules = cast(Rules, partial(GuardedRules, self, written.rules))


class GuardedRules:
    """One playing of an own game. The referee drives it as it would the coroutine itself."""

    def __init__(self, game: OwnGame, rules: Rules, table: Table, /, **options: Setting) -> None:
        self._game, self._table, self._moves = game, table, 0
        self._first_line = rules.__code__.co_firstlineno
        with guarded(game.source.path, self._first_line):
            self._play = cast("CoroutineType[Any, Any, Outcome]", rules(table, **options))

    def send(self, move: Move | None) -> Prompt:
        game, table = self._game, self._table
        if game.is_inspected:
            table.events = inspection.InspectedEvents()
        with guarded(game.source.path, self._line):
            reached = self._next(move)
        if game.is_inspected:
            with guarded(game.source.path, self._line):
                inspection.check_table(table)
                (inspection.check_prompt if self._is_on else inspection.check_outcome)(reached, table)
        if self._is_on:
            return cast(Prompt, reached)
        raise StopIteration(reached)

    def _next(self, move: Move | None) -> object:
        if self._moves > MOST_MOVES:
            raise Refusal(msg("The game has not ended after {most} moves.", most=MOST_MOVES))
        self._moves += 1
        try:
            return self._play.send(move)
        except StopIteration as end:
            return end.value

    @property
    def _is_on(self) -> bool:
        return self._play.cr_frame is not None

    @property
    def _line(self) -> int:
        """The line at which the rules wait, or else their first."""
        return self._play.cr_frame.f_lineno if self._play.cr_frame else self._first_line


def game_in(source: Source) -> OwnGame:
    """The file's game, checked as far as its opening. Raises `BrokenGame`."""
    game = _loaded(source, is_inspected=True)
    with guarded(source.path, game.line):
        inspection.check_description(game)
        setup = game.set_up([str(seat) for seat in range(game.players[0])])
    Referee(setup)
    return game


@lru_cache(maxsize=1)
def game_for_playouts(source: Source) -> OwnGame:
    """The file's game without the checks, which are slow, and needless where nothing is stored or shown."""
    return _loaded(source, is_inspected=False)


def _loaded(source: Source, is_inspected: bool) -> OwnGame:
    path, module = source.path, ModuleType(f"own_games.{source.path.stem}")
    # Standard output may be a command's JSON, and nobody is at the server's keyboard.
    vars(module).update(__file__=str(path), print=partial(print, file=sys.stderr), input=_no_input)
    sys.modules[module.__name__] = module  # Dataclasses look for it there.
    with guarded(path, 1, SECONDS_TO_LOAD):
        tree = _stoppable(ast.parse(source.text, path))
        exec(compile(tree, path, "exec"), vars(module))
    games = {each for each in vars(module).values() if isinstance(each, Game) and _is_of(each, module)}
    if len(games) != 1:
        raise fault_at(path, 1, msg("A file must have one game: an “async def” under “@game(…)”."))
    ids = (node.lineno for node in ast.walk(tree) if isinstance(node, ast.keyword) and node.arg == "id")
    return OwnGame(games.pop(), source, next(ids, 1), is_inspected)


def _is_of(game: Game, module: ModuleType) -> bool:
    rules = getattr(game, "rules", None)
    return inspect.iscoroutinefunction(rules) and rules.__module__ == module.__name__


def _stoppable(tree: ast.Module) -> ast.Module:
    """The same code, written so that the guard can end its loops."""
    for node in ast.walk(tree):
        if isinstance(node, ast.ExceptHandler) and node.type is None:
            node.type = ast.Name("Exception", ast.Load())  # A bare `except:` would catch `Overdue`.
        elif isinstance(node, ast.While):  # Python 3.11 tells no tracer of `while True: pass`.
            node.test = ast.copy_location(ast.Call(ast.Name("bool", ast.Load()), [node.test], []), node.test)
    return ast.fix_missing_locations(tree)


def _no_input(*_: object) -> NoReturn:
    raise Refusal(msg("The rules may only await the table, and ask one of its players."))
