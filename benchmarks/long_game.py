"""The server's memory with a 2 MB transcript, on Linux: `.venv/bin/python -m benchmarks.long_game`."""

import re
import tempfile
import time
from base64 import b64encode
from pathlib import Path

from benchmarks import first_release
from tests import rig

MOVES = 181_000
PLAYERS = ", ".join(f"Player {number}" for number in range(1, 13))
TRANSCRIPT = f"game lcr\nplayers {PLAYERS}\n" + "roll 1 1 1\n" * MOVES
REQUESTS = {
    "idle": ("/api/table", None),
    "import": ("/history/import", {"name": "long.txt", "content": b64encode(TRANSCRIPT.encode()).decode()}),
    "open": ("/history/1", None),
    "export": ("/history/1/transcript", None),
}

rig.PATIENCE = 600

with tempfile.TemporaryDirectory() as scratch:
    first_release.unpack(source := Path(scratch, "source"))
    for release, command in {
        first_release.COMMIT: first_release.command_in(source),
        "now": rig.COMMAND,
    }.items():
        for what, request in REQUESTS.items():
            with rig.server_process(
                Path(scratch, release), command
            ) as server:  # Anew, for a peak of its own.
                started = time.perf_counter()
                assert rig.fetch(server.port, *request)[0] == 200
                peak = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{server.pid}/status").read_text())[1]
                print(
                    f"{release:8} {what:7} {int(peak) / 1000:6.0f} MB {time.perf_counter() - started:6.2f} s"
                )
