from pathlib import Path

import click

from companion.cli.options import data_dir_option
from companion.cli.output import words
from companion.cli.own_games import with_own_games
from companion.games import spelling
from companion.games.own.first import id_for, write_first_game
from companion.games.own.folder import FOLDER
from companion.messages import Refusal, msg
from companion.referee.text import visible
from companion.store.faults import faults
from companion.store.files import make_folder


@click.command("new-game")
@data_dir_option
@click.argument("parts", metavar="NAME", nargs=-1, required=True)
def new_game(data_dir: Path, parts: tuple[str, ...]) -> None:
    """Write a first game of your own to edit."""
    name = visible(" ".join(parts)).removesuffix(".py")
    if other := with_own_games(data_dir).by_spelling.get(spelling(game_id := id_for(name))):
        raise Refusal(msg("The id “{id}” is taken by {game}.", id=game_id, game=other.names.en))
    with faults():
        make_folder(data_dir / FOLDER)
        paths = write_first_game(data_dir / FOLDER, name)
    for path in paths:
        click.echo(click.format_filename(path))
    click.echo(
        words(msg("“{name}” is in the library. Edit its files, and try it with check-game.", name=name))
    )
