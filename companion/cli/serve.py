import ctypes
import os
import signal
import sys
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path

import click

from companion.cameras.camera import Camera
from companion.cameras.choice import camera_named, on_a_pi
from companion.cli.options import camera_option, data_dir_option, host_option, port_option
from companion.cli.pair import print_invitation
from companion.table.services import opened
from companion.web.access.addresses import address_for_others
from companion.web.server import serving

M_ARENA_MAX = -8


@click.command()
@camera_option
@host_option
@port_option
@data_dir_option
def serve(camera: str, host: str, port: int, data_dir: Path) -> None:
    """Watch the dice, and serve the page."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    _share_one_heap()
    with (
        suppress(KeyboardInterrupt),
        opened(data_dir, _cameras(camera)) as services,
        serving(services, host, port) as port,
    ):
        print_invitation(host, port, services.pairing.codes)
        if camera == "auto" and _at_a_desktop():
            here = address_for_others("localhost" if host == "0.0.0.0" else host, port)
            threading.Thread(target=webbrowser.open, args=[here], daemon=True).start()
        while not services.closing.wait(1):  # Windows cannot interrupt an endless wait.
            pass


def _share_one_heap() -> None:
    """glibc gives threads heaps of their own, and each would keep all that reading a picture once took."""
    if sys.platform == "linux":
        with suppress(AttributeError):  # Not every C library has this.
            ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)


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
