"""Writes games.md from the games themselves: `.venv/bin/python docs/make_games.py`."""

from gettext import NullTranslations
from itertools import groupby
from pathlib import Path

from companion.games import all_games
from companion.referee.cards import card_of
from companion.referee.game import Game
from companion.referee.options import Number, Option
from companion.wording import Wording

INTRODUCTION = """\
# The games

<!-- Written by make_games.py. Change the game's file and run that again. -->

Left is the next seat, and right the one before. Seat 1 starts unless the rules say otherwise, and ties share
the win. A *ruling* is how the referee decides what the traditional rules leave open.

The rules are worded for the default options.

The length is the mean number of throws that the referee sees when four players (two in Table Tennis) choose
at random, with default options. People choose better, so a game with choices can run to quite another length.
The minutes, for four players, and the ages are estimates.
"""

words = Wording(NullTranslations())


def page() -> str:
    parts = [INTRODUCTION]
    games = sorted(all_games().values(), key=lambda game: (game.dice, game.id))
    for dice, group in groupby(games, lambda game: game.dice):
        parts += ["## 1 die\n" if dice == 1 else f"## {dice} dice\n", *map(section, group)]
    return "\n".join(parts)


def section(game: Game) -> str:
    players = "–".join(map(str, sorted(set(game.players))))
    facts = [f"`{game.id}`", game.kind, f"{players} players", f"about {game.typical_throws} throws"]
    facts += [f"{game.blurb.minutes} minutes", f"from age {game.blurb.age}"]
    names = [f"Swedish: {game.names.sv}", f"Norwegian: {game.names.nb}"]
    card = card_of(game)
    lines = [
        f"### {game.names.en}\n",
        " · ".join(facts + names).replace("*", r"\*") + "\n",
        *(f"- {words(rule)}" for rule in card.rules),
        *(f"- *Ruling:* {words(ruling)}" for ruling in card.rulings),
        *(f"- *Elsewhere:* {words(difference)}" for difference in game.differences.values()),
        *(f"- Option `{option.name}`. {words(option.label)}: {settings(option)}." for option in game.options),
    ]
    return "\n".join(lines) + "\n"


def settings(option: Option) -> str:
    if isinstance(option, Number):
        return f"{option.min} to {option.max}, by default {option.default}"
    choices = " or ".join(f"{words(label)} (`{choice}`)" for choice, label in option.choices.items())
    return f"{choices}, by default `{option.default}`"


if __name__ == "__main__":
    Path(__file__).with_name("games.md").write_text(page(), encoding="utf-8")
