import io
from pathlib import Path

import click
from segno import QRCode, make_qr

from companion.cli.options import data_dir_option, host_option, port_option
from companion.cli.output import words
from companion.messages import Refusal, msg
from companion.store.pairing import Codes, Pairing
from companion.web.access.addresses import address_by_name, address_for_others, joining_code, keepers_link
from companion.web.server.listeners import USUAL_TLS_PORT


@click.command()
@host_option
@port_option
@click.option("--tls-port", type=click.IntRange(1, 65535), help="For HTTPS.  [default: the server's last]")
@data_dir_option
def pair(host: str, port: int, tls_port: int | None, data_dir: Path) -> None:
    """Show the codes by which a device joins, as a player or as a keeper."""
    pairing = Pairing(data_dir)
    if not pairing.is_saved:
        raise Refusal(msg("No PIN can be saved in {folder}. Is it full or read-only?", folder=str(data_dir)))
    for notice in pairing.notices:
        click.echo(words(notice), err=True)
    link = keepers_link(host, tls_port or pairing.tls_port or USUAL_TLS_PORT, pairing.keepers_key)
    click.echo(
        words(msg("The keeper’s code. It also lets a device see the camera, and manage games and devices."))
    )
    _print_code(make_qr(link))
    click.echo(words(msg("Scan it with your own phone and tap past the warning, or open {link}", link=link)))
    click.echo("\n" + words(msg("The players’ code, for the tablet and for guests.")))
    print_invitation(host, port, pairing.codes)


def print_invitation(host: str, port: int, codes: Codes) -> None:
    address, by_name = address_for_others(host, port), address_by_name(host, port)
    click.echo(words(msg("Dice Companion is at {address}", address=address)))
    if by_name != address:
        click.echo(words(msg("Most devices also find it at {address}", address=by_name)))
    _print_code(joining_code(address, codes.key))
    click.echo(words(msg("Scan the code, or open the address and type the PIN: {pin}", pin=codes.pin)))


def _print_code(code: QRCode) -> None:
    drawing = io.StringIO()
    code.terminal(drawing, compact=True)
    click.echo(drawing.getvalue().encode(), nl=False)  # As bytes, since not every locale has these blocks.
