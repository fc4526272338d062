"""A game's rules in words, under the chosen options."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from companion.messages import Message, msg
from companion.referee.game import Game
from companion.referee.options import Card, Only, Setting


class WordedCard(NamedTuple):
    rules: list[Message]
    rulings: list[Message]


def card_of(game: Game, options: Mapping[str, Setting] | None = None) -> WordedCard:
    """The rules and rulings under these options. An option that no rule mentions gets a line of its own."""
    settings = game.settings(options or {})
    others = [
        msg("{setting}.", setting=option.worded(settings[option.name]))
        for option in game.options
        if not any(_mentions(rule, option.name) for rule in (*game.card, *game.rulings))
    ]
    return WordedCard(_filled_in(game.card, settings) + others, _filled_in(game.rulings, settings))


def house_rules(game: Game, settings: Mapping[str, Setting]) -> list[Message]:
    """A line of text for each rule that is not at its default."""
    return [
        option.worded(settings[option.name])
        for option in game.options
        if settings[option.name] != option.default and not option.is_for_looks
    ]


def _filled_in(card: Card, settings: Mapping[str, Setting]) -> list[Message]:
    holding = (each for each in card if not isinstance(each, Only) or each.holds(settings[each.option]))
    rules = (each.rule if isinstance(each, Only) else each for each in holding)
    return [replace(rule, params={**settings, **rule.params}) for rule in rules]


def _mentions(rule: Message | Only, option: str) -> bool:
    if isinstance(rule, Only):
        return rule.option == option or _mentions(rule.rule, option)
    return f"{{{option}}}" in rule.id
