"""The games, one to a module and found automatically. What they share is in `common`."""

import re
from collections.abc import Mapping
from difflib import get_close_matches
from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from companion.messages import Refusal, msg
from companion.referee.game import Game
from companion.referee.text import folded


@cache
def all_games() -> Mapping[str, Game]:
    """The games that end with a winner, by id."""
    return {name: game for name, game in all_to_play().items() if game.has_an_end}


@cache
def all_to_play() -> Mapping[str, Game]:
    modules = (
        import_module(f"{__name__}.{found.name}") for found in iter_modules(__path__) if not found.ispkg
    )
    return {game.id: game for module in modules for game in vars(module).values() if isinstance(game, Game)}


def find_game(name: str) -> Game:
    """The game with this id, or with this name in any of the languages."""
    if game := _by_spelling().get(spelling(name)):
        return game
    name = name[:40]
    for close in get_close_matches(spelling(name), _by_spelling(), n=1):
        raise Refusal(
            msg("No game is called “{name}”. Did you mean “{id}”?", name=name, id=_by_spelling()[close].id)
        )
    raise Refusal(msg("No game is called “{name}”.", name=name))


def spelling(name: str) -> str:
    """The name without case, spaces, brackets or other separators, for looking it up."""
    return re.sub("[-_ ,:()]", "", folded(name))


@cache
def _by_spelling() -> Mapping[str, Game]:
    return {
        spelling(name): game
        for game in all_to_play().values()
        for name in (game.id, *game.names, *game.also_called)
    }
