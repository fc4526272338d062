"""Leaves the hotspot for a known Wi-Fi that has come back, unless the hotspot is in use. Runs as root."""

import json
import re
import subprocess
import time
from collections.abc import Iterator
from contextlib import closing
from http.client import HTTPConnection, HTTPException
from math import inf

HOTSPOT, PORT = "dice-companion", 8000
# In seconds.
BETWEEN_LOOKS = 30
BETWEEN_TRIES = 600  # The hotspot is off during a try, which a changed password would make fail for ever.
LONGEST_BREAK = 3600  # A tablet that sleeps may leave the Wi-Fi while its game goes on.


class Hotspot:
    def __init__(self) -> None:
        self._last_used = self._last_tried = -inf

    def look(self, now: float) -> None:
        device = output_of("nmcli", "-g", "GENERAL.DEVICES", "connection", "show", HOTSPOT)
        if not device or self._is_in_use(device, now) or now < self._last_tried + BETWEEN_TRIES:
            return
        networks = worth_trying(device)
        if networks and not self._is_in_use(device, now):  # Somebody may have joined during the scan.
            self._last_tried = now
            if not any(map(switch_to, networks)):
                switch_to(HOTSPOT)

    def _is_in_use(self, device: str, now: float) -> bool:
        if output_of("iw", "dev", device, "station", "dump") != "":  # Not knowing counts as in use.
            self._last_used = now
            return True
        return now < self._last_used + LONGEST_BREAK and may_be_playing()


def may_be_playing() -> bool:
    try:
        with closing(HTTPConnection("127.0.0.1", PORT, timeout=10)) as server:
            server.request("GET", "/api/table")
            table = json.load(server.getresponse())
            return table["game"] is not None and not table["over"]
    except (OSError, HTTPException, ValueError, KeyError):  # It may be restarting in mid-game.
        return True


def worth_trying(device: str) -> list[str]:
    """The known networks that are in range, or of which that cannot be told."""
    heard = names_in_range(device)
    return [
        uuid
        for uuid in known_networks()
        if heard is None or setting(uuid, "hidden") == "yes" or setting(uuid, "ssid") in heard
    ]


def known_networks() -> Iterator[str]:
    for line in (output_of("nmcli", "-g", "UUID,TYPE,AUTOCONNECT", "connection", "show") or "").splitlines():
        uuid, *kind = line.split(":")
        if kind == ["802-11-wireless", "yes"] and setting(uuid, "mode") != "ap":
            yield uuid


def names_in_range(device: str) -> set[str] | None:
    """None if this radio cannot scan while it is a hotspot."""
    if (scan := output_of("iw", "dev", device, "scan", "ap-force")) is None:
        return None
    return {unescaped(name) for name in re.findall(r"^\tSSID: (.+)", scan, re.MULTILINE)}


def unescaped(name: str) -> str:
    r"""iw writes Kök as K\xc3\xb6k."""
    return name.encode().decode("unicode_escape").encode("latin-1").decode(errors="replace")


def setting(uuid: str, name: str) -> str | None:
    return output_of("nmcli", "--escape", "no", "-g", f"802-11-wireless.{name}", "connection", "show", uuid)


def switch_to(connection: str) -> bool:
    """The hotspot is never taken down by name, or NetworkManager would not fall back on it again."""
    has_worked = output_of("nmcli", "--wait", "45", "connection", "up", connection) is not None
    print("Switched to" if has_worked else "Could not switch to", connection)
    return has_worked


def output_of(*command: str) -> str | None:
    """None if it fails."""
    untranslated = ["env", "LC_ALL=C.UTF-8", *command]
    try:
        answer = subprocess.check_output(untranslated, stderr=subprocess.DEVNULL, timeout=60)
    except subprocess.SubprocessError:
        return None
    return answer.decode(errors="replace").rstrip("\n")


if __name__ == "__main__":
    hotspot = Hotspot()
    while True:
        time.sleep(BETWEEN_LOOKS)
        hotspot.look(time.monotonic())
