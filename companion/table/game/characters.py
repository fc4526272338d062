"""Each player's colour and animal, remembered from game to game."""

import threading
from collections.abc import Container, Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import chain, cycle, islice
from typing import NotRequired, TypedDict

from companion.referee.seats import MOST_PLAYERS
from companion.store.records import GameRecord
from companion.store.store import Store

CHOICES = range(MOST_PLAYERS)  # The page knows what each colour and each animal looks like.
# As in base.css, for lamps.
COLOURS = (
    *("#c2362b", "#1d64b5", "#7b3fb8", "#b45309", "#0b7a75", "#c02675"),
    *("#5c7010", "#273469", "#7a4a2b", "#4b5d6b", "#831843", "#856a00"),
)
ROBOTS = {"easy": 12, "good": 13, "best": 14}  # Their pictures follow the animals'.
MOST_REMEMBERED = 24


class Character(TypedDict):
    colour: int
    animal: int
    robot: NotRequired[str]  # Its level.


class Characters:
    def __init__(self, store: Store) -> None:
        self.colours, self.animals = Choices(store, "colours"), Choices(store, "animals")

    def of(self, names: Iterable[str]) -> dict[str, Character]:
        colours = self.colours.of(names)
        animals = self.animals.of(colours)
        return {name: Character(colour=colour, animal=animals[name]) for name, colour in colours.items()}

    def in_game(self, game: GameRecord, guests: Iterable[str] = ()) -> dict[str, Character]:
        """The colour and animal of all who have sat in the game, and of `guests`. Nobody changes another's.

        Robots get free colours by name, so a rematch keeps them.
        """
        levels = {robot.name: robot.level for robot in game.company.robots}
        first = sorted(game.players, key=lambda name: name if name in levels else "")
        seated = game.state["scores"]
        later = [name for name in (*game.joined, *seated, *guests) if name not in first]
        colours, animals = (kind.in_order(first, later, seated) for kind in (self.colours, self.animals))
        characters = {name: Character(colour=colours[name], animal=animals[name]) for name in colours}
        for name in levels.keys() & characters:
            characters[name].update(
                {"animal": ROBOTS.get(levels[name], ROBOTS["easy"]), "robot": levels[name]}
            )
        return characters

    def known(self) -> dict[str, Character]:
        """The colour and animal of each remembered player, the latest first."""
        return {name: self.of([name])[name] for name in self.colours.remembered}

    def looks_of(self, name: str) -> dict[str, int]:
        """The colour and animal that the player has chosen, by their settings' names."""
        chosen = {
            kind.setting: kind.by_player().get(name.casefold()) for kind in (self.colours, self.animals)
        }
        return {setting: choice for setting, choice in chosen.items() if choice is not None}

    def give(self, name: str, looks: Mapping[str, int]) -> None:
        for kind in (self.colours, self.animals):
            if kind.setting in looks:
                kind.remember({name: looks[kind.setting]})

    def reload(self) -> None:
        self.colours.reload()
        self.animals.reload()

    @contextmanager
    def renaming(self, old: str, new: str) -> Iterator[dict[str, object]]:
        """Yields the settings to be saved with the new name."""
        with self.colours.renaming(old, new) as colours, self.animals.renaming(old, new) as animals:
            yield colours | animals


class Choices:
    """The players' remembered choices of one kind: colours or animals."""

    def __init__(self, store: Store, setting: str) -> None:
        self._store, self.setting, self._lock = store, setting, threading.Lock()
        self.reload()

    def reload(self) -> None:
        self.remembered = _latest((self._store.setting(self.setting, dict[str, int]) or {}).items())

    def remember(self, chosen: Mapping[str, int]) -> None:
        with self._lock:
            remembered = _latest([*chosen.items(), *self.remembered.items()])
            self._store.set(self.setting, remembered)
            self.remembered = remembered

    @contextmanager
    def renaming(self, old: str, new: str) -> Iterator[dict[str, object]]:
        """Yields the setting to be saved with a rename. A player who has the new name keeps their choice."""
        with self._lock:
            choice = self.by_player().get(new.casefold())
            remembered = _latest(
                (new, own if choice is None else choice) if name.casefold() == old.casefold() else (name, own)
                for name, own in self.remembered.items()
            )
            yield {self.setting: remembered}
            self.remembered = remembered

    def of(self, names: Iterable[str]) -> dict[str, int]:
        """Each player's choice, all different while any are free. A missing or taken one is replaced."""
        remembered = self.by_player()
        wishes = {name: remembered.get(name.casefold()) for name in names}
        free = chain((choice for choice in CHOICES if choice not in wishes.values()), cycle(CHOICES))
        given: dict[str, int] = {}
        for name, wish in wishes.items():
            given[name] = next(free) if wish is None or wish in given.values() else wish
        return given

    def in_order(self, first: Iterable[str], later: Iterable[str], seated: Container[str]) -> dict[str, int]:
        """The choices of the first players, and then of each later one: their own, or else a new one."""
        given, remembered = self.of(first), self.by_player()
        for name in later:
            own = next((given[other] for other in given if other.casefold() == name.casefold()), None)
            in_use = [given[other] for other in given if other in seated]
            wishes = [remembered.get(name.casefold(), CHOICES[0]), *CHOICES]
            best = min(wishes, key=lambda choice: (choice in in_use, choice in given.values()))
            given[name] = best if own is None else own
        return given

    def by_player(self) -> dict[str, int]:
        return {name.casefold(): choice for name, choice in self.remembered.items()}


def _latest(choices: Iterable[tuple[str, int]]) -> dict[str, int]:
    """The first choice listed for each player, whatever the name's case. The latest are listed first."""
    players: dict[str, tuple[str, int]] = {}
    for name, choice in choices:
        players.setdefault(name.casefold(), (name, choice))
    return dict(islice(players.values(), MOST_REMEMBERED))
