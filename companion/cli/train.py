import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import click
import msgspec
from rich.console import Console
from rich.progress import Progress

from companion.cli.output import words
from companion.messages import Refusal, msg
from companion.training import fitting
from companion.training.recipe import SHIPPED_RECIPE, load_recipe
from companion.vision.reader.network import SHIPPED_MODEL

FILE = click.Path(dir_okay=False, path_type=Path)


@click.command()
@click.option("--recipe", type=FILE, default=SHIPPED_RECIPE, help="By default, the one that is shipped.")
@click.option("--output", type=FILE, default=SHIPPED_MODEL, help="By default, over the shipped model.")
def train(recipe: Path, output: Path) -> None:
    """Render dice and fit the reader's model to them."""
    plan = load_recipe(recipe)
    if not os.access(output if output.exists() else output.parent, os.W_OK):
        raise Refusal(msg("Cannot write {file}. Choose another place with --output.", file=str(output)))
    with Progress(console=Console(stderr=True)) as progress:

        def track(steps: Sequence[Any], name: str) -> Iterable[Any]:
            return progress.track(steps, description=name)

        fitting.train(plan, track).save(output, msgspec.json.encode(plan))
    click.echo(words(msg("Saved {file} ({size} kB).", file=str(output), size=output.stat().st_size // 1000)))
