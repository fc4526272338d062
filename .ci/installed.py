"""Run by the Python of an installed copy: checks that all of the product is in it, and works."""

import json
import re
import runpy
import subprocess
import sys
import tempfile
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path

import companion
from companion.store.profiles import default_profile
from companion.table.services import opened
from companion.web.app import create_app

CHECKOUT = Path(__file__).resolve().parents[1]
PACKAGE = Path(companion.__file__).parent
COMMAND = Path(sys.executable).with_name("dice-companion")
SHIPPED = {"companion": PACKAGE.parent} | dict.fromkeys(
    ("calibration", "models", "training_data"), PACKAGE / "shipped"
)


def output_of(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def check_files():
    assert not PACKAGE.is_relative_to(CHECKOUT)
    for folder, place in SHIPPED.items():
        names = output_of("git", "-C", CHECKOUT, "ls-files", folder).splitlines()
        missing = [name for name in names if not (place / name).exists()]
        assert not missing, f"Not installed: {missing}"


def check_commands(folder):
    assert len(output_of(COMMAND, "games", "--json").splitlines()) >= 60
    # The doctor has the simulated table render a throw, and the model read it.
    print(output_of(COMMAND, "doctor", "--camera", "sim", "--port", "0", "--data-dir", folder), end="")
    serve = [COMMAND, "serve", "--camera", "sim", "--host", "127.0.0.1", "--port", "0", "--data-dir", folder]
    with subprocess.Popen(serve, stdout=subprocess.PIPE) as server:
        first_line = server.stdout.readline()
        server.terminate()
        server.communicate()
    assert b"http://127.0.0.1:" in first_line


def check_pages(folder):
    with opened(folder, {"none": None}) as services:
        client = (app := create_app(services)).test_client()
        game = client.post("/api/games", json={"game": "pig", "players": ["Ann", "Bo"]}).json
        assert (
            client.post("/api/moves", json={"move": "roll 1", "version": game["version"]}).json["turn"]
            == "Bo"
        )
        for rule in app.url_map.iter_rules():
            if "GET" in rule.methods and not rule.arguments:
                with client.get(rule.rule) as response:
                    assert response.status_code < 500, rule
        assert client.get("/calibration/mat.svg").status_code == 200
        assert default_profile().corners
        pages = [client.get("/history", headers={"Accept-Language": code}).text for code in ("en", "sv")]
        assert len({re.search("<title>.*</title>", page)[0] for page in pages}) == 2, "Nothing is translated"


def post(port, path, body):
    with closing(HTTPConnection("127.0.0.1", port, timeout=60)) as server:
        server.request("POST", path, json.dumps(body), {"Content-Type": "application/json"})
        return json.load(server.getresponse())


def check_an_own_game_with_a_robot_and_a_lamp(folder):
    output_of(COMMAND, "new-game", "Doubles", "--data-dir", folder)
    print(output_of(COMMAND, "check-game", "--games", "10", "--data-dir", folder), end="")
    mosquitto = runpy.run_path(CHECKOUT / "tests/mosquitto.py")["Mosquitto"]
    serve = [COMMAND, "serve", "--camera", "none", "--host", "127.0.0.1", "--port", "0", "--tls-port", "0"]
    with (
        mosquitto(folder) as broker,
        broker.lamp() as lamp,
        subprocess.Popen(
            [*serve, "--data-dir", folder, "--mqtt", broker.url], stdout=subprocess.PIPE
        ) as server,
    ):
        try:
            port = int(re.search(rb"127\.0\.0\.1:(\d+)", server.stdout.readline())[1])
            lamp.until("dice-companion/status", b"online")
            game = {"game": "doubles", "players": ["Ann", "Bip"], "robots": {"Bip": "best"}}
            table = post(port, "/api/games", {**game, "options": {"rounds": 1}})
            post(port, "/api/moves", {"move": "roll 6 6", "version": table["version"]})
            moments = lamp.moments_until("win")
        finally:
            server.terminate()
            server.communicate()
    a, b = dice = moments[4]["dice"]
    assert moments == [
        {"kind": "turn", "player": "Ann"},
        {"kind": "throw", "player": "Ann", "dice": [6, 6]},
        {"kind": "score", "player": "Ann", "amount": 12},
        {"kind": "turn", "player": "Bip"},
        {"kind": "throw", "player": "Bip", "dice": dice},
        *([{"kind": "score", "player": "Bip", "amount": a + b}] if a == b else []),
        {"kind": "win", "players": ["Ann", "Bip"] if a + b == 12 else ["Ann"]},
    ], moments


with tempfile.TemporaryDirectory() as data:
    check_files()
    check_commands(data)
    check_pages(Path(data))
    check_an_own_game_with_a_robot_and_a_lamp(Path(data))
