import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import click
import cv2
import msgspec
from rich import progress
from rich.console import Console
from threadpoolctl import threadpool_limits

from companion.cli.output import words
from companion.messages import Refusal, msg
from companion.training.checkpoints import Checkpoints
from companion.training.fitting import Fitting
from companion.training.recipe import SHIPPED_RECIPE, load_recipe
from companion.vision.reader.network import SECOND_MODEL

FILE = click.Path(dir_okay=False, path_type=Path)


@click.command()
@click.option("--recipe", type=FILE, default=SHIPPED_RECIPE, help="By default, the one that is shipped.")
@click.option("--output", type=FILE, default=SECOND_MODEL, help="By default, over the second model.")
def train(recipe: Path, output: Path) -> None:
    """Render dice and fit a model to them. If it is stopped, the same command goes on."""
    plan, folder = load_recipe(recipe), output.with_name(f"{output.name}.unfinished")
    if not os.access(output.parent, os.W_OK) or (output.exists() and not os.access(output, os.W_OK)):
        raise Refusal(msg("Cannot write {file}. Choose another place with --output.", file=str(output)))
    cv2.setNumThreads(1)  # With one thread, sums are taken in one order, and the model is always the same.
    try:
        checkpoints = Checkpoints(folder, plan)
        with threadpool_limits(1):
            Fitting(plan, checkpoints, _track).model().save(output, msgspec.json.encode(plan))
        checkpoints.remove()
    except OSError as error:
        raise Refusal(
            msg("Cannot write in {folder}: {cause}.", folder=str(folder), cause=str(error.strerror))
        ) from error
    except KeyboardInterrupt as error:
        raise Refusal(
            msg("Stopped. The same command goes on from what is in {folder}.", folder=str(folder))
        ) from error
    click.echo(words(msg("Saved {file} ({size} kB).", file=str(output), size=output.stat().st_size // 1000)))


def _track(steps: Sequence[Any], name: str) -> Iterable[Any]:
    return progress.track(steps, f"{name:18}", console=Console(stderr=True))
