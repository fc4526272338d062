"""Run by try-windows, on Linux: starts an unpacked copy under Wine, and uses it as a home would."""

import json
import os
import re
import socket
import subprocess
import sys
import time
from pathlib import Path, PureWindowsPath
from threading import Thread
from typing import Any
from urllib.request import ProxyHandler, Request, build_opener

from companion.cli.running import status_of_server
from tests.gestures import Tray
from tests.sender import jpeg_of

PATIENCE = 600  # Seconds. The first start installs the libraries.
PLAYERS = ["Åsa", "Bo", "Cy"]
THROWS = [(4, 5, 6), (5, 5, 5), (1, 2, 5), (5,)]  # Åsa, Bo, Cy, and Bo again, since Åsa has none left.


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


class Start:
    """One run of the batch file, in plain sight. Its streams are pipes, since Wine's Python needs that."""

    def __init__(self, copy: Path, port: int, *options: str) -> None:
        drive = next(folder for folder in copy.parents if folder.name == "drive_c")
        (drive / "browser.bat").write_bytes(b"@echo The browser opens %1\r\n")
        where = ["--host", "127.0.0.1", "--port", str(port), "--tls-port", "0"]
        launcher = PureWindowsPath("C:/", copy.relative_to(drive), "Start on Windows.bat")
        self.process = subprocess.Popen(
            ["wine", "cmd", "/c", "call", str(launcher), "serve", *where, *options],
            cwd=drive,  # A shortcut may start it anywhere.
            env={name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
            | {"BROWSER": r"C:\browser.bat"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            errors="replace",
        )
        assert self.process.stdin
        self.process.stdin.close()  # Or a failure would wait for a key.
        self.said = ""
        self._listener = Thread(target=self._listen, daemon=True)
        self._listener.start()

    def _listen(self) -> None:
        for line in self.process.stdout or ():
            self.said += line
            print("  |", line.rstrip(), flush=True)

    def wait_for_server(self, port: int) -> None:
        deadline = time.monotonic() + PATIENCE
        while not status_of_server(port):
            assert self.process.poll() is None, "It ended without serving."
            assert time.monotonic() < deadline, "It never served."
            time.sleep(0.5)

    def wait_for_end(self) -> int:
        status = self.process.wait(PATIENCE)
        self._listener.join(5)
        return status


class Client:
    def __init__(self, port: int) -> None:
        self.address = f"http://127.0.0.1:{port}"
        self._opener = build_opener(ProxyHandler({}))

    def ask(self, path: str, body: bytes | None = None, kind: str = "application/json") -> tuple[str, str]:
        """The answer's type and text."""
        request = Request(self.address + path, body, {"Content-Type": kind} if body else {})
        with self._opener.open(request, timeout=60) as answer:
            return answer.headers.get_content_type(), answer.read().decode()

    def table(self) -> Any:
        return json.loads(self.ask("/api/table")[1])


def check_page(client: Client) -> None:
    kind, page = client.ask("/")
    scripts = re.findall(r'<script[^>]* src="([^"]+)"', page)
    assert kind == "text/html", kind
    assert scripts, "The page names no script."
    for script in scripts:
        kind, _ = client.ask(script)
        assert kind in ("text/javascript", "application/javascript"), f"{script} is served as {kind}."
    print(f"The page and its {len(scripts)} scripts are served.")


def check_second_start(copy: Path, port: int, client: Client) -> None:
    second = Start(copy, port)
    assert second.wait_for_end() == 0, "The second start failed."
    assert "already running" in second.said, "The second start did not find the first."
    assert f"The browser opens {client.address}" in second.said, "The second start opened no page."


def check_game(client: Client) -> None:
    moves: list[str] = []

    def push(picture: Any, seconds: float) -> None:
        _, answer = client.ask(f"/api/frames?seconds={seconds}", jpeg_of(picture), "image/jpeg")
        moves.extend(json.loads(answer)["moves"])

    assert client.table()["game"] is None, "The data folder was not empty."
    client.ask("/api/games", json.dumps({"game": "lcr", "players": PLAYERS}).encode())
    tray = Tray(push)
    tray.wait(1)
    for faces in THROWS:
        tray.throw(*faces)
        tray.wait(1)
    assert [tuple(sorted(map(int, move.split()[1:]))) for move in moves] == THROWS, moves
    assert client.table()["winners"] == ["Cy"], client.table()
    print(f"Cy has won, after {len(moves)} throws in {tray.filmed} frames.")


def main(copy: Path) -> None:
    client = Client(port := free_port())
    first = Start(copy, port, "--camera", "push")
    try:
        first.wait_for_server(port)
        check_page(client)
        check_second_start(copy, port, client)
        check_game(client)
        assert "Traceback" not in first.said
    finally:
        subprocess.run(["wineserver", "--kill"], check=False)  # All that runs in this prefix, and no more.


if __name__ == "__main__":
    main(Path(sys.argv[1]))
