"""Each player's colour, remembered from game to game."""

import threading
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import chain, cycle, islice

from companion.referee.seats import MOST_PLAYERS
from companion.store.store import Store

COLOURS = range(MOST_PLAYERS)  # The page knows what each looks like.
MOST_REMEMBERED = 24
SETTING = "colours"


class Colours:
    def __init__(self, store: Store) -> None:
        self._store, self._lock = store, threading.Lock()
        self.reload()

    def reload(self) -> None:
        self.remembered = _latest((self._store.setting(SETTING, dict[str, int]) or {}).items())

    def remember(self, chosen: Mapping[str, int]) -> None:
        with self._lock:
            remembered = _latest([*chosen.items(), *self.remembered.items()])
            self._store.set(SETTING, remembered)
            self.remembered = remembered

    @contextmanager
    def renaming(self, old: str, new: str) -> Iterator[dict[str, object]]:
        """Yields the settings to be saved with the new name. Whoever has that name keeps their colour."""
        with self._lock:
            colour = self._by_player().get(new.casefold())
            remembered = _latest(
                (new, own if colour is None else colour) if name.casefold() == old.casefold() else (name, own)
                for name, own in self.remembered.items()
            )
            yield {SETTING: remembered}
            self.remembered = remembered

    def of(self, names: Iterable[str]) -> dict[str, int]:
        """All different while they last: whoever has none, or that of an earlier seat, gets a free one."""
        remembered = self._by_player()
        wishes = {name: remembered.get(name.casefold()) for name in names}
        free = chain((colour for colour in COLOURS if colour not in wishes.values()), cycle(COLOURS))
        colours: dict[str, int] = {}
        for name, wish in wishes.items():
            colours[name] = next(free) if wish is None or wish in colours.values() else wish
        return colours

    def _by_player(self) -> dict[str, int]:
        return {name.casefold(): colour for name, colour in self.remembered.items()}


def _latest(choices: Iterable[tuple[str, int]]) -> dict[str, int]:
    """One for each player, however the name was spelt. The latest come first."""
    players: dict[str, tuple[str, int]] = {}
    for name, colour in choices:
        players.setdefault(name.casefold(), (name, colour))
    return dict(islice(players.values(), MOST_REMEMBERED))
