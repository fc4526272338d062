"""A game's description, and a game set up for play."""

from collections.abc import Callable, Coroutine, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import Any, NamedTuple

from companion.messages import Message, Refusal, msg
from companion.referee.blurbs import Blurb, Example
from companion.referee.boards import Board
from companion.referee.options import Card, Option, Preset, Setting
from companion.referee.seats import MOST_PLAYERS, checked_names
from companion.referee.table import Outcome
from companion.referee.text import folded

# Called with the table and, by name, each option.
Rules = Callable[..., Coroutine[Any, Any, Outcome]]


class Kind(StrEnum):
    LUCK = auto()
    NERVE = auto()
    BETTING = auto()
    BLUFF = auto()
    ARITHMETIC = auto()


class Names(NamedTuple):
    en: str
    sv: str
    nb: str


class Strategy(NamedTuple):
    """The name of a module in `companion.robots.strategies`, and its arguments besides the options."""

    name: str
    facts: Mapping[str, object] = {}
    is_prepared: bool = True  # As the game starts. That takes a process, which a rare choice is not worth.


@dataclass(kw_only=True, eq=False)
class Game:
    """A game's description, used as a decorator on the coroutine that holds its rules."""

    id: str
    names: Names
    kind: Kind
    dice: int
    # The mean in random play with default options and four players, or the nearest allowed. None is endless.
    typical_throws: int | None
    board: Board
    blurb: Blurb
    card: Card
    examples: Sequence[Example] = ()
    rulings: Card = ()
    options: Sequence[Option] = ()
    presets: Sequence[Preset] = ()
    players: tuple[int, int] = (2, MOST_PLAYERS)
    also_called: Sequence[str] = ()
    # By the name of a like game, how its rules differ from these. A search finds that name too.
    differences: Mapping[str, Message] = field(default_factory=dict)
    adds_up: bool = False  # The rules call `add_up`, so a player can be set to count first.
    advice_for_too_few: Message | None = None
    strategy: Strategy | None = None  # For robots and the coach, in place of the general one.

    def __call__(self, rules: Rules) -> "Game":
        self.rules = rules
        return self

    @property
    def has_an_end(self) -> bool:
        return self.typical_throws is not None

    @property
    def ways_to_play(self) -> list[Preset]:
        return [Preset(msg("Standard"), {}), *self.presets]

    def set_up(self, players: Sequence[str], options: Mapping[str, Setting] | None = None) -> "Setup":
        settings = self.settings(options or {})
        return Setup(self, self.seating(players), settings)

    def settings(self, options: Mapping[str, Setting]) -> dict[str, Setting]:
        """The value of every option: those given are checked, and the rest are at their defaults."""
        chosen = dict(self.setting(name, value) for name, value in options.items())
        return {option.name: option.default for option in self.options} | chosen

    def allows(self, options: Mapping[str, Setting]) -> bool:
        """Whether stored options still fit. The author of an own game may take one away, or narrow it."""
        try:
            self.settings(options)
        except Refusal:
            return False
        return True

    def seating(self, players: Sequence[str]) -> tuple[str, ...]:
        self.check_table_size(len(players))
        return checked_names(players)

    def check_table_size(self, size: int) -> None:
        fewest, most = self.players
        if fewest <= size <= most:
            return
        allowed = msg("{fewest} to {most}", fewest=fewest, most=most) if fewest < most else most
        problem = msg("This game is for {allowed} players, not {size}.", allowed=allowed, size=size)
        if size < fewest and self.advice_for_too_few:
            problem = msg("{problem} {advice}", problem=problem, advice=self.advice_for_too_few)
        raise Refusal(problem)

    def setting(self, name: str, value: Setting) -> tuple[str, Setting]:
        for option in self.options:
            if option.name == folded(name):
                return option.name, option.checked(value)
        if not self.options:
            raise Refusal(msg("This game has no options."))
        known = [option.name for option in self.options]
        raise Refusal(msg("This game has no option “{name}”. It has {known}.", name=name[:40], known=known))


game = Game


@dataclass(frozen=True)
class Setup:
    game: Game
    players: tuple[str, ...]
    options: Mapping[str, Setting]  # Defaults included, so that a later change of default changes no game.
