"""How the family plays each game, remembered from one time to the next."""

import threading
from collections.abc import Iterable, Mapping

from msgspec import Struct

from companion.referee.game import Game
from companion.referee.options import Setting
from companion.store.store import Store

SETTING = "house rules"


class Remembered(Struct, frozen=True):
    last: dict[str, Setting]
    own: dict[str, Setting] | None = None  # The last settings that matched no preset.


class HouseRules:
    def __init__(self, store: Store) -> None:
        self._store, self._lock = store, threading.Lock()

    def by_game(self) -> dict[str, Remembered]:
        return self._store.setting(SETTING, dict[str, Remembered]) or {}

    def of(self, games: Iterable[Game]) -> dict[str, Remembered]:
        """What is remembered of these games, unless an option has since been taken away or narrowed."""
        by_game = self.by_game()
        return {game.id: found for game in games if (found := by_game.get(game.id)) and _fits(found, game)}

    def remember(self, game: Game, options: Mapping[str, Setting]) -> None:
        settings = game.settings(options)
        looks = {option.name: settings[option.name] for option in game.options if option.is_for_looks}
        is_a_preset = any(settings == game.settings(preset.options) | looks for preset in game.ways_to_play)
        with self._lock:
            by_game = self.by_game()
            before = self.of([game]).get(game.id, Remembered(game.settings({})))
            if (now := Remembered(settings, before.own if is_a_preset else settings)) != before:
                self._store.set(SETTING, by_game | {game.id: now})


def _fits(remembered: Remembered, game: Game) -> bool:
    return game.allows(remembered.last) and game.allows(remembered.own or {})
