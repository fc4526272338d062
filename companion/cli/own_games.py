"""Gives a command the family's own games."""

from pathlib import Path

import click

from companion.cli.output import words
from companion.games import Catalogue, catalogue, own_games_in


def with_own_games(data_dir: Path) -> Catalogue:
    """Adds the data folder's own games to the catalogue, until the command ends."""
    return click.get_current_context().with_resource(own_games_in(data_dir))


def name_the_broken_files() -> None:
    for fault in catalogue().faults.values():
        click.echo(words(fault), err=True)
