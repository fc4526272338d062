"""The games to choose from."""

from companion.referee.game import Game
from companion.referee.options import Number, Option
from companion.web.context import name_of
from companion.web.views.log import Json
from companion.wording import Wording


def game_view(game: Game, words: Wording) -> Json:
    return {
        "id": game.id,
        "name": name_of(game),
        "other_names": [*game.names, *game.also_called],
        "kind": game.kind,
        "dice": game.dice,
        "players": game.players,
        "too_few": game.advice_for_too_few and words(game.advice_for_too_few),
        "throws": game.typical_throws,
        "card": [words(rule) for rule in game.card],
        "rulings": [words(ruling) for ruling in game.rulings],
        "options": [_option_view(option, words) for option in game.options],
    }


def _option_view(option: Option, words: Wording) -> Json:
    view = {"name": option.name, "label": words(option.label), **option.allowed()}
    if not isinstance(option, Number):
        view["labels"] = [words(label) for label in option.choices.values()]
    return view
