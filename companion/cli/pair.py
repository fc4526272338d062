import io
from pathlib import Path

import click

from companion.cli.options import data_dir_option, host_option, port_option
from companion.cli.output import words
from companion.messages import Refusal, msg
from companion.store.pairing import Codes, Pairing
from companion.web.access.addresses import address_by_name, address_for_others, joining_code


@click.command()
@host_option
@port_option
@data_dir_option
def pair(host: str, port: int, data_dir: Path) -> None:
    """Show the address, QR code and PIN by which a device joins."""
    pairing = Pairing(data_dir)
    if not pairing.is_saved:
        raise Refusal(msg("No PIN can be saved in {folder}. Is it full or read-only?", folder=str(data_dir)))
    for notice in pairing.notices:
        click.echo(words(notice), err=True)
    print_invitation(host, port, pairing.codes)


def print_invitation(host: str, port: int, codes: Codes) -> None:
    address, by_name = address_for_others(host, port), address_by_name(host, port)
    click.echo(words(msg("Dice Companion is at {address}", address=address)))
    if by_name != address:
        click.echo(words(msg("Most devices also find it at {address}", address=by_name)))
    drawing = io.StringIO()
    joining_code(address, codes).terminal(drawing, compact=True)
    click.echo(drawing.getvalue().encode(), nl=False)  # As bytes, since not every locale has these blocks.
    click.echo(words(msg("Scan the code, or open the address and type the PIN: {pin}", pin=codes.pin)))
