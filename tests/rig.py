"""A real server on loopback, and a client that holds no state. The benchmarks use them too."""

import json
import re
import shutil
import subprocess
import sys
import tempfile
import threading
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection, HTTPException
from random import Random

from companion.games import find_game
from companion.referee.notation import parse_move
from companion.referee.playouts import play_out
from companion.referee.referee import Referee
from companion.referee.transcripts import transcript_of
from companion.table.history.transcripts import imported

COMMAND = [sys.executable, "-m", "companion"]
PATIENCE = 60  # Seconds. It only keeps a hang from lasting for ever.


def fetch(port, path, body=None):
    with closing(HTTPConnection("127.0.0.1", port, timeout=PATIENCE)) as server:
        if body is None:
            server.request("GET", path)
        else:
            server.request("POST", path, json.dumps(body), {"Content-Type": "application/json"})
        response = server.getresponse()
        is_json = response.headers.get_content_type() == "application/json"
        return response.status, json.load(response) if is_json else response.read().decode()


def serve_arguments(folder, port=0, camera="none"):
    return [
        "serve",
        "--camera",
        camera,
        "--host",
        "127.0.0.1",
        "--port",
        str(port),
        "--data-dir",
        str(folder),
    ]


@contextmanager
def server_process(folder, command=COMMAND, camera="none"):
    """Yields the process, with its `port`, and ends it with `kill -9`."""
    with (
        tempfile.TemporaryFile() as errors,
        subprocess.Popen(
            [*command, *serve_arguments(folder, camera=camera)], stdout=subprocess.PIPE, stderr=errors
        ) as process,
    ):
        try:
            if address := re.search(rb"127\.0\.0\.1:(\d+)", process.stdout.readline()):
                process.port = int(address[1])
                yield process
        finally:
            process.kill()
            errors.seek(0)
            complaints = errors.read().decode()
        assert address, complaints
        assert "Traceback" not in complaints, complaints


def play(table, *moves):
    for move in moves:
        table.play(parse_move(move), table.version)


def start_pig(table, *moves):
    table.start(find_game("pig").set_up(["Ann", "Bo"]))
    play(table, *moves)


def seats_for(game):
    fewest, most = game.players
    return ["Ann", "Bo", "Cy", "Di", "Ed", "Flo"][: max(fewest, min(3, most))]


def each_option_changed(game):
    """The defaults, and then each other choice or limit of one option at a time."""
    yield {}
    for option in game.options:
        allowed = option.allowed()
        settings = allowed.get("choices") or [allowed["min"], allowed["max"]]
        yield from ({option.name: setting} for setting in settings if setting != option.default)


def random_game(game, rng):
    """Its record and those of its moves."""
    return imported(transcript_of(play_out(Referee(game.set_up(seats_for(game))), rng)).encode())


class Killer:
    """Plays Pig as fast as the server answers, and kills the server at a random moment."""

    def __init__(self, folder, command=COMMAND, seed=1):
        self._folder, self._command, self._rng = folder, command, Random(seed)
        self._told = []  # The moves that the server has acknowledged, less those since taken back.
        self._in_flight = []  # What they become if the unanswered request was saved.
        self._version = 0
        self.acknowledged = self.losses = self.kills = 0

    def run(self, kills):
        for number in range(kills + 1):
            with server_process(self._folder, self._command) as server:
                self._compare(server.port)
                if number < kills:
                    self._play_until_killed(server)

    def _compare(self, port):
        table = fetch(port, "/api/table")[1]
        if not table["game"]:
            table = fetch(port, "/api/games", {"game": "pig", "players": ["Ann", "Bo"]})[1]
        transcript = fetch(port, f"/history/{table['number']}/transcript")[1]
        stored = [line for line in transcript.splitlines() if line.startswith("roll")]
        self.losses += stored not in (self._told, self._in_flight) or table["version"] < self._version
        self._told, self._version = stored, table["version"]

    def _play_until_killed(self, server):
        self._change(server.port)
        threading.Timer(self._rng.uniform(0, 0.15), server.kill).start()
        with suppress(OSError, HTTPException):
            while True:
                self._change(server.port)
        server.wait()
        self.kills += 1

    def _change(self, port):
        """Never stops, so the game never ends."""
        if self._told and self._rng.random() < 0.2:
            path, body, self._in_flight = "/api/undo", {}, self._told[:-1]
        else:
            move = f"roll {self._rng.choice([1, 1, 1, 2, 3]) if self._told[-1:] == ['roll 1'] else 1}"
            path, body, self._in_flight = "/api/moves", {"move": move}, [*self._told, move]
        status, table = fetch(port, path, {**body, "version": self._version})
        assert status == 200, table
        self._told, self._version = self._in_flight, table["version"]
        self.acknowledged += 1


def chromium():
    """The headless shell opens a page in under half the time. None leaves it to Playwright."""
    programs = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, programs)), None)
