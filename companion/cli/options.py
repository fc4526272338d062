"""The options that say which server is meant."""

from pathlib import Path

import click
from platformdirs import user_data_path

camera_option = click.option(
    "--camera",
    default="auto",
    show_default=True,
    metavar="auto|pi|none|sim|INDEX|FILE|URL",
    help="On a Pi, auto waits for a real camera. Elsewhere it opens the simulated table.",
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
