"""The catalogue of games: those that are shipped, one to a module, and the family's own.

What the games share is in `common`.
"""

import re
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from difflib import get_close_matches
from functools import cache, cached_property
from gettext import NullTranslations
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules

from companion.games.own.folder import FOLDER, OwnFolder, listing_of
from companion.games.own.guard import BrokenGame, fault_at
from companion.messages import Refusal, msg
from companion.referee.game import Game
from companion.referee.text import folded


class Catalogue:
    """The games at one time. An own game whose id is taken is among the `faults` instead."""

    def __init__(self, own: OwnFolder) -> None:
        self.own, self.faults, self.to_play = own, dict(own.faults), dict(_shipped())
        taken = dict(_shipped_by_spelling())
        for path, game in own.games.items():
            if (other := taken.setdefault(spelling(game.id), game)) is game:
                self.to_play[game.id] = game
            else:
                cause = msg("The id “{id}” is taken by {game}.", id=game.id, game=other.names.en)
                self.faults[path] = fault_at(path, game.line, cause).message
        self.by_spelling = _by_spelling(self.to_play) | taken  # No own name hides an id or a shipped name.

    @cached_property
    def with_an_end(self) -> Mapping[str, Game]:
        return {name: game for name, game in self.to_play.items() if game.has_an_end}


class OwnWords(NullTranslations):
    """The own games' texts in one language, as they are now. It is a fallback for the product's catalogue."""

    def __init__(self, language: str) -> None:
        super().__init__()
        self._language = language

    def gettext(self, message: str) -> str:
        words = _catalogue.own.words.get(self._language, {}) if _catalogue else {}
        return words.get(message, message)

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        return self.gettext(msgid1 if n == 1 else msgid2)


_lock = threading.Lock()
_folder: Path | None = None
_catalogue: Catalogue | None = None


def catalogue() -> Catalogue:
    return _catalogue or reread()


def reread() -> Catalogue:
    """The catalogue, after taking in any change to the folder of own games."""
    global _catalogue
    with _lock:
        try:
            listing, faults = listing_of(_folder) if _folder else {}, {}
        except BrokenGame as fault:
            listing, faults = {}, {Path(FOLDER): fault.message}
        before = _catalogue.own if _catalogue else None
        own = before if before and listing and before.listing == listing else OwnFolder(listing, before)
        own.faults |= faults
        _catalogue = Catalogue(own)
        return _catalogue


@contextmanager
def own_games_in(data_folder: Path) -> Iterator[Catalogue]:
    """Adds a data folder's own games to the catalogue of this process, while the block runs."""
    global _folder
    before, _folder = _folder, data_folder.absolute() / FOLDER
    try:
        yield reread()
    finally:
        _folder = before
        reread()


def all_games() -> Mapping[str, Game]:
    """The games that end with a winner, by id."""
    return catalogue().with_an_end


def all_to_play() -> Mapping[str, Game]:
    return catalogue().to_play


def find_game(name: str) -> Game:
    """The game with this id, or with this name in any of the languages."""
    by_spelling = catalogue().by_spelling
    if game := by_spelling.get(spelling(name)):
        return game
    for path, fault in catalogue().faults.items():
        if path.suffix == ".py" and spelling(path.stem) == spelling(name):
            raise BrokenGame(fault)
    name = name[:40]
    for close in get_close_matches(spelling(name), by_spelling, n=1):
        raise Refusal(
            msg("No game is called “{name}”. Did you mean “{id}”?", name=name, id=by_spelling[close].id)
        )
    raise Refusal(msg("No game is called “{name}”.", name=name))


def spelling(name: str) -> str:
    """The name without case, spaces, brackets or other separators, for looking it up."""
    return re.sub("[-_ ,:()]", "", folded(name))


@cache
def _shipped() -> Mapping[str, Game]:
    modules = (
        import_module(f"{__name__}.{found.name}") for found in iter_modules(__path__) if not found.ispkg
    )
    return {game.id: game for module in modules for game in vars(module).values() if isinstance(game, Game)}


@cache
def _shipped_by_spelling() -> Mapping[str, Game]:
    return _by_spelling(_shipped())


def _by_spelling(games: Mapping[str, Game]) -> dict[str, Game]:
    return {
        spelling(name): game for game in games.values() for name in (game.id, *game.names, *game.also_called)
    }
