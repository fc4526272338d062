import os
import signal
import sys
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path

import click
import segno
from platformdirs import user_data_path

from companion.cameras.camera import Camera
from companion.cameras.choice import camera_named, on_a_pi
from companion.cli.output import words
from companion.messages import msg
from companion.table.room import opened
from companion.web.server import address_for_others, serving


@click.command()
@click.option(
    "--camera",
    default="auto",
    show_default=True,
    metavar="auto|pi|none|sim|INDEX|FILE|URL",
    help="On a Pi, auto waits for a real camera. Elsewhere it opens the simulated table.",
)
@click.option("--host", default="0.0.0.0", show_default=True, help="The address to listen on.")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True)
@click.option(
    "--data-dir",
    type=click.Path(file_okay=False, path_type=Path),
    default=user_data_path("dice-companion"),
    show_default=True,
    help="Where games are kept.",
)
def serve(camera: str, host: str, port: int, data_dir: Path) -> None:
    """Watch the dice, and serve the page."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with (
        suppress(KeyboardInterrupt),
        opened(data_dir, _cameras(camera)) as room,
        serving(room, host, port) as port,
    ):
        address = address_for_others(host, port)
        click.echo(words(msg("Dice Companion is at {address}", address=address)))
        segno.make(address).terminal(compact=True)
        sys.stdout.flush()
        if camera == "auto" and _at_a_desktop():
            here = address_for_others("localhost" if host == "0.0.0.0" else host, port)
            threading.Thread(target=webbrowser.open, args=[here], daemon=True).start()
        while not room.closing.wait(1):  # Windows cannot interrupt an endless wait.
            pass


def _cameras(name: str) -> dict[str, Camera | None]:
    """Those that the page can switch between, beginning with the one to use."""
    if name == "none":
        return {"none": None}
    if name == "sim" or (name == "auto" and not on_a_pi()):
        return {"sim": camera_named("sim"), "webcam": camera_named("0"), "none": None}
    return {"camera": camera_named(name), "none": None}


def _at_a_desktop() -> bool:
    has_a_screen = sys.platform != "linux" or "DISPLAY" in os.environ or "WAYLAND_DISPLAY" in os.environ
    return has_a_screen and not on_a_pi()
