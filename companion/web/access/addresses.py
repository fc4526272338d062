"""The names and addresses by which this machine is known."""

import ipaddress
import re
import socket
from contextlib import suppress
from typing import NamedTuple

import ifaddr
import segno

EVERY_ADDRESS = ("0.0.0.0", "::")
# What Linux, macOS and Windows call the adapters of virtual machines, containers and VPNs.
VIRTUAL = re.compile(
    r"^(br-|bridge|docker|ipsec|ppp|tap|u?tun|veth|virbr|vmnet|wg|zt)|hyper-v|tailscale|vbox|virtual|vmware|vpn"
    "|wireguard|zerotier|tunnel",
    re.IGNORECASE,
)
SHARED_SPACE = ipaddress.ip_network("100.64.0.0/10")  # Tailscale's, and never a home's.
ANYWHERE = ("192.0.2.1", 9)  # An address for examples. Asking for the route to it sends nothing.


class Network(NamedTuple):
    address: str
    is_virtual: bool
    is_default: bool  # The way to the internet goes through it.


def machine_name() -> str:
    return socket.gethostname().lower().partition(".")[0]


def is_this_machine(address: str) -> bool:
    try:
        parsed = ipaddress.ip_address(address.removeprefix("::ffff:"))
    except ValueError:
        return False
    return parsed.is_loopback or str(parsed) in _adapters()


def own_names(host: str) -> list[str]:
    others = [] if host in EVERY_ADDRESS else [host]
    return list(dict.fromkeys([f"{machine_name()}.local", "localhost", *others, *_adapters()]))


def networks() -> list[Network]:
    """This machine's IPv4 addresses that others might reach, the likeliest to be the home network's first."""
    default = _default_address()
    found = [
        Network(ip, bool(VIRTUAL.search(name)) or ipaddress.ip_address(ip) in SHARED_SPACE, ip == default)
        for ip, name in _adapters().items()
        if not ip.startswith(("127.", "169.254."))
    ]
    return sorted(found, key=_unlikeliness)


def hosts_for_others(host: str) -> list[str]:
    """The addresses at which a server on this host may be reached, the likeliest first."""
    return ([each.address for each in networks()] or ["localhost"]) if host in EVERY_ADDRESS else [host]


def address_for_others(host: str, port: int, scheme: str = "http") -> str:
    """The URL that a tablet should open. Of several addresses, it takes the likeliest."""
    host = hosts_for_others(host)[0]
    return f"{scheme}://[{host}]:{port}" if ":" in host else f"{scheme}://{host}:{port}"


def address_by_name(host: str, port: int) -> str:
    """The URL by this machine's name. It outlasts a change of address, but not every device resolves it."""
    return address_for_others(f"{machine_name()}.local" if host in EVERY_ADDRESS else host, port)


def joining_code(address: str, key: str, path: str = "/join") -> segno.QRCode:
    """A QR code for joining. The key is in the URL's fragment, which a browser does not send."""
    return segno.make_qr(f"{address}{path}#{key}")


def keepers_link(host: str, tls_port: int, key: str) -> str:
    return f"{address_for_others(host, tls_port, 'https')}/keeper#{key}"


def _unlikeliness(network: Network) -> tuple[bool, ...]:
    """A sort key. An address that ends in .1 is a router's, as this machine is to its virtual ones."""
    address, is_virtual, is_default = network
    return is_virtual, not is_default, address.endswith(".1"), not address.startswith("192.168.")


def _default_address() -> str | None:
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(ANYWHERE)
        return str(probe.getsockname()[0])
    return None


def _adapters() -> dict[str, str]:
    """Each IPv4 address, with its adapter's name."""
    adapters = ifaddr.get_adapters()
    return {ip.ip: adapter.nice_name for adapter in adapters for ip in adapter.ips if isinstance(ip.ip, str)}
