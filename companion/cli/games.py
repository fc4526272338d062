from pathlib import Path

import click
from rich import box
from rich.console import Console
from rich.table import Column, Table

from companion.cli.options import data_dir_option
from companion.cli.output import json_flag, print_json, words
from companion.cli.own_games import name_the_broken_files, with_own_games
from companion.games import all_games
from companion.referee.cards import card_of
from companion.referee.game import Game


@click.command()
@json_flag
@data_dir_option
def games(as_json: bool, data_dir: Path) -> None:
    """List the games."""
    with_own_games(data_dir)
    name_the_broken_files()
    if as_json:
        for game in all_games().values():
            print_json(_described(game))
        return
    headings = ["name", "kind", "dice", "players", "options"]
    columns = [Column("id", no_wrap=True), *(Column(heading, overflow="fold") for heading in headings)]
    listing = Table(*columns, box=box.SIMPLE_HEAD, show_edge=False, collapse_padding=True, pad_edge=False)
    for game in all_games().values():
        players = "–".join(map(str, sorted(set(game.players))))
        options = ", ".join(f"{option.name} {option.default}" for option in game.options)
        listing.add_row(game.id, game.names.en, game.kind, str(game.dice), players, options)
    Console(markup=False).print(listing)


def _described(game: Game) -> dict[str, object]:
    card = card_of(game)
    return {
        "id": game.id,
        "name": game.names.en,
        "dice": game.dice,
        "players": game.players,
        "options": {option.name: option.allowed() for option in game.options},
        "names": game.names._asdict(),
        "kind": game.kind,
        "typical_throws": game.typical_throws,
        "rules": [words(rule) for rule in card.rules],
        "rulings": [words(ruling) for ruling in card.rulings],
    }
