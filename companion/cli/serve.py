import ctypes
import os
import signal
import sys
import threading
import time
import webbrowser
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import click

from companion.cameras.choice import on_a_pi
from companion.cameras.offer import cameras_for
from companion.cli.options import camera_option, data_dir_option, host_option, port_option
from companion.cli.output import words
from companion.cli.own_games import name_the_broken_files
from companion.cli.pair import print_invitation
from companion.cli.running import status_of_server
from companion.cli.systemd import ALIVE, READY, tell_systemd
from companion.messages import Refusal, msg
from companion.store.broker import broker_at
from companion.store.files import FolderInUse
from companion.store.pairing import Pairing
from companion.table.services import opened
from companion.web.access.addresses import address_for_others
from companion.web.server import serving
from companion.web.server.listeners import USUAL_TLS_PORT, Https, https_on

M_ARENA_MAX = -8
STARTING_SECONDS = 20


@click.command()
@camera_option
@host_option
@port_option
@click.option(
    "--tls-port",
    type=click.IntRange(0, 65535),
    help=f"For HTTPS, which keepers and a phone need.  [default: {USUAL_TLS_PORT}, or else any that is free]",
)
@click.option(
    "--mqtt",
    metavar="mqtt://[USER:PASSWORD@]HOST[:PORT]",
    envvar="DICE_COMPANION_MQTT",
    show_envvar=True,
    help="The broker to tell of each moment, for lamps and Home Assistant.",
)
@data_dir_option
def serve(camera: str, host: str, port: int, tls_port: int | None, mqtt: str | None, data_dir: Path) -> None:
    """Watch the dice, and serve the page."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    _share_one_heap()
    broker = broker_at(mqtt) if mqtt else None
    opens_the_page = camera == "auto" and _at_a_desktop()
    try:
        with (
            suppress(KeyboardInterrupt),
            opened(data_dir, cameras_for(camera), asking=camera == "auto", broker=broker) as services,
            _https(host, port, tls_port, data_dir) as https,
            serving(services, host, port, https) as port,
        ):
            _invite(services.pairing, host, port, https)
            name_the_broken_files()
            if opens_the_page:
                click.echo(words(msg("Leave this window open while you play. Close it to stop.")))
                threading.Thread(target=_open_the_page, args=[host, port], daemon=True).start()
            tell_systemd(READY)
            while not services.closing.wait(1):  # Windows cannot interrupt an endless wait.
                tell_systemd(ALIVE)  # A camera's driver can stop every thread, and only a restart mends that.
    except FolderInUse:
        if not (opens_the_page and _comes_up(port)):
            raise
        click.echo(words(msg("Dice Companion is already running, so its page is opened.")))
        _open_the_page(host, port)


def _invite(pairing: Pairing, host: str, port: int, https: Https | None) -> None:
    print_invitation(host, port, pairing.codes)
    if https:
        pairing.note_tls_port(https.port)
        address = address_for_others(host, https.port, "https")
        click.echo(words(msg("A phone that is to be the camera opens {address}/phone", address=address)))


def _open_the_page(host: str, port: int) -> None:
    webbrowser.open(address_for_others("localhost" if host == "0.0.0.0" else host, port))


def _comes_up(port: int) -> bool:
    """Whether a Dice Companion answers on the port. It may need a while to start."""
    deadline = time.monotonic() + STARTING_SECONDS
    while not (status := status_of_server(port)) and time.monotonic() < deadline:
        time.sleep(0.5)
    return bool(status)


@contextmanager
def _https(host: str, port: int, tls_port: int | None, folder: Path) -> Iterator[Https | None]:
    """Opens the HTTPS listener. On failure it warns and yields None, unless `tls_port` was given."""
    usual = 0 if port == USUAL_TLS_PORT else USUAL_TLS_PORT
    ports = [usual, 0] if tls_port is None else [tls_port]
    with ExitStack() as stack:
        try:
            https = stack.enter_context(https_on(host, ports, folder))
        except Refusal as refusal:
            if tls_port is not None:
                raise
            click.echo(
                words(
                    msg(
                        "No phone can be the camera, and no other device a keeper. {cause}",
                        cause=refusal.message,
                    )
                ),
                err=True,
            )
            https = None
        yield https


def _share_one_heap() -> None:
    """Limits glibc to one heap. Otherwise each thread's own would keep the memory of reading a picture."""
    if sys.platform == "linux":
        with suppress(AttributeError):  # Not every C library has this.
            ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)


def _at_a_desktop() -> bool:
    has_a_screen = sys.platform != "linux" or "DISPLAY" in os.environ or "WAYLAND_DISPLAY" in os.environ
    return has_a_screen and not on_a_pi()
