"""The names and addresses by which this machine is known."""

import ipaddress
import socket

import ifaddr
import segno

EVERY_ADDRESS = ("0.0.0.0", "::")


def machine_name() -> str:
    return socket.gethostname().lower().partition(".")[0]


def is_this_machine(address: str) -> bool:
    try:
        parsed = ipaddress.ip_address(address.removeprefix("::ffff:"))
    except ValueError:
        return False
    return parsed.is_loopback or str(parsed) in _own_addresses()


def own_names(host: str) -> list[str]:
    others = [] if host in EVERY_ADDRESS else [host]
    return list(dict.fromkeys([f"{machine_name()}.local", "localhost", *others, *_own_addresses()]))


def address_for_others(host: str, port: int, scheme: str = "http") -> str:
    """The URL that a tablet should open. Of several addresses, it prefers one like a home network's."""
    if host in EVERY_ADDRESS:
        reachable = [ip for ip in _own_addresses() if not ip.startswith(("127.", "169.254."))]
        host = min(reachable, key=lambda ip: not ip.startswith("192.168."), default="localhost")
    return f"{scheme}://[{host}]:{port}" if ":" in host else f"{scheme}://{host}:{port}"


def address_by_name(host: str, port: int) -> str:
    """The URL by this machine's name. It outlasts a change of address, but not every device resolves it."""
    return address_for_others(f"{machine_name()}.local" if host in EVERY_ADDRESS else host, port)


def joining_code(address: str, key: str, path: str = "/join") -> segno.QRCode:
    """A QR code for joining. The key is in the URL's fragment, which a browser does not send."""
    return segno.make_qr(f"{address}{path}#{key}")


def keepers_link(host: str, tls_port: int, key: str) -> str:
    return f"{address_for_others(host, tls_port, 'https')}/keeper#{key}"


def _own_addresses() -> list[str]:
    addresses = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    return [ip for ip in addresses if isinstance(ip, str)]
