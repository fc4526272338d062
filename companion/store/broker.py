"""The MQTT broker that a keeper has chosen. Its file holds a password, so a copy leaves it out."""

import re
from pathlib import Path
from typing import Literal
from urllib.parse import unquote

from msgspec import Struct, json

from companion.messages import Refusal, msg
from companion.store.optional_files import OptionalFile

USUAL_PORTS = {"mqtt": 1883, "mqtts": 8883}

# Unlike urlsplit, this takes a password with a / or a # as it is, and so never mistakes it for the host.
_ADDRESS = re.compile(
    r"(?P<scheme>mqtts?)://(?:(?P<user>[^:]*)(?::(?P<password>.*))?@)?"
    r"(?P<host>[\w.-]+|\[[0-9a-f:.]+\])(?::(?P<port>\d{1,5}))?/?",
    re.IGNORECASE | re.ASCII,
)


class Broker(Struct, frozen=True):
    format: Literal[1]
    scheme: str
    host: str
    port: int
    user: str
    password: str

    def __repr__(self) -> str:
        return f"Broker({self.address})"

    @property
    def address(self) -> str:
        """The address without the login."""
        return f"{self.scheme}://{self.host}:{self.port}"


def broker_at(address: str, user: str = "", password: str = "") -> Broker:
    """The broker at an address, which may hold the login. A refusal repeats no part of it."""
    if not (parts := _ADDRESS.fullmatch(address.strip())):
        raise Refusal(msg("Write the broker’s address like this: mqtt://192.168.1.20:1883"))
    scheme = parts["scheme"].lower()
    port = int(parts["port"] or USUAL_PORTS[scheme])
    user, password = (
        user.strip() or unquote(parts["user"] or ""),
        password or unquote(parts["password"] or ""),
    )
    if port not in range(1, 65536):
        raise Refusal(msg("A port is a number from 1 to 65535."))
    if password and not user:
        raise Refusal(msg("A password needs a user name too."))
    return Broker(1, scheme, parts["host"].lower(), port, user, password)


def broker_file(folder: Path) -> OptionalFile[Broker]:
    return OptionalFile(folder, "mqtt.json", json.Decoder(Broker).decode)
