"""Each player's colour, remembered from game to game."""

import threading
from collections.abc import Iterable, Mapping

from companion.referee.seats import MOST_PLAYERS
from companion.store.store import Store

COLOURS = range(MOST_PLAYERS)  # The page knows what each looks like.
MOST_REMEMBERED = 24


class Colours:
    def __init__(self, store: Store) -> None:
        self._store, self._lock = store, threading.Lock()
        self.remembered = store.setting("colours", dict[str, int]) or {}  # The latest players first.

    def remember(self, chosen: Mapping[str, int]) -> None:
        with self._lock:
            earlier = [(name, colour) for name, colour in self.remembered.items() if name not in chosen]
            remembered = dict([*chosen.items(), *earlier][:MOST_REMEMBERED])
            self._store.set("colours", remembered)
            self.remembered = remembered

    def of(self, names: Iterable[str]) -> dict[str, int]:
        """All different: whoever has none, or the same as an earlier seat, gets one that is free."""
        wishes = {name: self.remembered.get(name) for name in names}
        free = [colour for colour in COLOURS if colour not in wishes.values()]
        colours: dict[str, int] = {}
        for name, wish in wishes.items():
            colours[name] = free.pop(0) if wish is None or wish in colours.values() else wish
        return colours
