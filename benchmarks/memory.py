"""The memory of all the server's processes, on Linux: `.venv/bin/python -m benchmarks.memory [GAME...]`.

One server, with the simulated camera, plays every game at its largest table and its most extreme options.
"""

import re
import sys
import tempfile
import threading
import time
from base64 import b64encode
from contextlib import suppress
from pathlib import Path
from random import Random

from companion.games import all_games, find_game
from companion.referee.referee import Referee
from tests import rig

MOVES, HINT_EVERY = 60, 20
LONG_GAME = "game lcr\nplayers " + ", ".join(f"P{seat}" for seat in range(12)) + "\nroll 1 1 1" * 20_000
MOST_MB = 400

rig.PATIENCE = 600


def megabytes(pid):
    """Of a process and all below it. Pages that they share count once, as they do in a cgroup."""
    with suppress(OSError, TypeError):
        own = int(re.search(r"^Pss:\s*(\d+)", Path(f"/proc/{pid}/smaps_rollup").read_text(), re.MULTILINE)[1])
        children = " ".join(path.read_text() for path in Path(f"/proc/{pid}/task").glob("*/children"))
        return own * 1024 / 1e6 + sum(map(megabytes, children.split()))
    return 0


class Server:
    def __init__(self, process):
        self._process, self._peak, self.version = process, 0, None
        threading.Thread(target=self._watch, daemon=True).start()

    def post(self, path, **body):
        status, answer = rig.fetch(self._process.port, path, body)
        assert status == 200, answer
        self.version = answer.get("version", self.version)
        return answer

    def ask_the_coach(self, path):
        while self.post(path, version=self.version).get("thinking"):
            self.post("/page/chances")
            time.sleep(0.3)

    def peak(self):
        """Since it was last asked for."""
        time.sleep(1)
        peak, self._peak = self._peak, 0
        return peak

    def _watch(self):
        while True:
            self._peak = max(self._peak, megabytes(self._process.pid))
            time.sleep(0.1)


def extremes(game):
    """Every number at its highest, with every choice at its first and then at its last."""
    allowed = {option.name: option.allowed() for option in game.options}
    ends = (
        {name: each.get("max") or each["choices"][end] for name, each in allowed.items()} for end in (0, -1)
    )
    return {str(options): options for options in ends}.values()


def play(server, game, options, seats):
    players, rng = [f"P{seat}" for seat in range(seats)], Random(1)
    referee = Referee(game.set_up(players, options))
    server.post("/api/games", game=game.id, players=players, options=options, coached=players)
    while referee.prompt and len(referee.calls) < MOVES:
        server.post("/page/chances")
        if len(referee.calls) % HINT_EVERY == 1:
            server.ask_the_coach("/page/hint")
        server.post(
            "/api/moves", move=str(referee.play(referee.prompt.sample(rng)).move), version=server.version
        )
    if referee.outcome:
        server.ask_the_coach("/page/review")
    else:
        server.post("/page/chances")


def import_game(server, transcript):
    return server.post("/history/import", name="", content=b64encode(transcript.encode()).decode())["number"]


def undo_in_a_long_game(server):
    server.post("/page/resume", number=import_game(server, LONG_GAME))
    for _ in range(30):
        server.post("/page/chances")
        server.post("/api/undo", version=server.version)


def peaks(server, games):
    import_game(server, "game pig\nplayers Åsa, Bo")
    server.post("/api/games", game="lcr", players=["Ann", "Bo", "Cy"])
    server.post("/page/camera/throw", version=server.version)
    time.sleep(10)
    yield "baseline: the server alone, after an import and a throw", server.peak()
    for game in games:
        for options in extremes(game):
            for seats in sorted({game.players[1], *game.players[:1] * bool(game.strategy)}):
                play(server, game, options, seats)
                yield f"{game.id} for {seats} {options}", server.peak()
    undo_in_a_long_game(server)
    yield "30 undos in a game of 20,000 moves", server.peak()


if __name__ == "__main__":
    installed = [Path(sys.executable).with_name("dice-companion")]  # As the service starts it.
    with tempfile.TemporaryDirectory() as folder, rig.server_process(folder, installed, "sim") as process:
        highest = 0
        for what, peak in peaks(Server(process), map(find_game, sys.argv[1:] or all_games())):
            print(f"{peak:4.0f} MB  {what}", flush=True)
            highest = max(highest, peak)
    sys.exit(highest > MOST_MB)
