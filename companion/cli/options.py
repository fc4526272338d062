"""The options that several commands share."""

import math
from pathlib import Path

import click
from platformdirs import user_data_path

from companion.cli.output import words
from companion.messages import msg


def _not_nan(context: click.Context, option: click.Parameter, value: float | None) -> float | None:
    if value and math.isnan(value):  # NaN passes Click's range check.
        raise click.BadParameter(words(msg("nan is not a size.")))
    return value


die_size_option = click.option(
    "--die-size",
    type=click.FloatRange(1, 100_000),
    callback=_not_nan,
    metavar="PX",
    help="The rough edge of a die in pixels.",
)
camera_option = click.option(
    "--camera",
    default="auto",
    show_default=True,
    metavar="auto|pi|none|sim|push|INDEX|FILE|URL",
    help="auto is what was chosen on the page. Until then: a real camera on a Pi, or else the simulation.",
)
host_option = click.option("--host", default="0.0.0.0", show_default=True, help="The address to listen on.")
port_option = click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True)
data_dir_option = click.option(
    "--data-dir",
    type=click.Path(file_okay=False, path_type=Path),
    default=user_data_path("dice-companion", appauthor=False),
    show_default=True,
    help="Where games are kept.",
)
