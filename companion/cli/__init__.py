"""The `dice-companion` command: one module a subcommand."""

import os
import sys
from importlib import import_module
from io import TextIOWrapper

import click

from companion.cli.output import words
from companion.messages import Refusal

SUBCOMMANDS = [
    *("serve", "pair", "doctor", "games", "new-game", "check-game"),
    *("replay", "advise", "simulate", "read", "watch", "train"),
]


class Subcommands(click.Group):
    """Imports only the subcommand that is asked for, so that the rules start without OpenCV."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return SUBCOMMANDS

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in SUBCOMMANDS:
            return None
        name = cmd_name.replace("-", "_")
        command: click.Command = getattr(import_module(f"companion.cli.{name}"), name)
        return command

    def invoke(self, ctx: click.Context) -> object:
        # The reader's matrices are small: more threads only wait for each other.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        # On Windows, each of a webcam's settings could otherwise take seconds.
        os.environ.setdefault("OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS", "0")
        for stream in (sys.stdout, sys.stderr):  # Windows' code page for pipes cannot write all names.
            if isinstance(stream, TextIOWrapper) and not stream.isatty():
                stream.reconfigure(encoding="utf-8", errors=stream.errors)
        try:
            return super().invoke(ctx)
        except Refusal as refusal:
            raise click.ClickException(words(refusal.message)) from refusal


@click.group(cls=Subcommands)
@click.version_option(package_name="dice-companion")
def main() -> None:
    """A camera reads real dice, and a tablet referees the game."""
