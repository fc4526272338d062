"""The games to choose from."""

from collections.abc import Mapping

from companion.messages import msg
from companion.referee.blurbs import Example
from companion.referee.boards import Unit
from companion.referee.cards import card_of
from companion.referee.game import Game
from companion.referee.options import Number, Option, Preset, Setting
from companion.referee.referee import Referee
from companion.table.game.house_rules import Remembered
from companion.web.context import name_of
from companion.web.views.log import Json
from companion.wording import Wording

# Options that only make a game longer or shorter, or change how it looks.
LENGTHS = ("goal", "rounds", "laps", "wins", "matches", "top", "tokens", "lives", "sets", "cup")


def game_view(game: Game, remembered: Remembered | None, words: Wording) -> Json:
    defaults = game.settings({})
    own = [Preset(msg("Our own"), remembered.own)] if remembered and remembered.own else []
    return {
        "id": game.id,
        "name": name_of(game),
        "other_names": [*game.names, *game.also_called, *game.differences],
        "kind": game.kind,
        "dice": game.dice,
        "adds_up": game.adds_up,
        "players": game.players,
        "too_few": game.advice_for_too_few and words(game.advice_for_too_few),
        **game.blurb._asdict(),
        "fun": words(game.blurb.fun),
        **card_view(game, {}, words),
        "options": [_option_view(option, words) for option in game.options],
        "presets": [
            {"name": words(preset.name), "options": {**defaults, **preset.options}}
            for preset in (*game.ways_to_play, *own)
        ],
        "settings": defaults | (remembered.last if remembered else {}),
    }


def card_view(game: Game, options: Mapping[str, Setting], words: Wording) -> Json:
    card = card_of(game, options)
    board = Referee(game.set_up([*map(str, range(game.players[0]))], options)).table.board
    return {
        "card": [words(rule) for rule in card.rules],
        "rulings": [words(ruling) for ruling in card.rulings],
        "differences": [words(each) for each in game.differences.values()],
        "throws": game.typical_throws,
        "key": {"faces": board.faces, "letters": board.letters},
        # House rules may change what a throw is worth.
        "examples": [
            _example_view(each, words) for each in game.examples if not _changes_points(game, options)
        ],
    }


def _changes_points(game: Game, options: Mapping[str, Setting]) -> bool:
    defaults = game.settings({})
    return any(
        value != defaults[name] for name, value in game.settings(options).items() if name not in LENGTHS
    )


def _example_view(example: Example, words: Wording) -> Json:
    means = Unit.POINTS.amount(example.means) if isinstance(example.means, int) else example.means
    return {"dice": example.dice, "means": words(means)}


def _option_view(option: Option, words: Wording) -> Json:
    view = {
        "name": option.name,
        "label": words(option.label),
        "is_for_looks": option.is_for_looks,
        **option.allowed(),
    }
    if isinstance(option, Number):
        return view | {"step": option.step}
    return view | {"labels": [words(label) for label in option.choices.values()]}
