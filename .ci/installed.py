"""Run by the Python of an installed copy: checks that all of the product is in it, and works."""

import re
import subprocess
import sys
import tempfile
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


with tempfile.TemporaryDirectory() as data:
    check_files()
    check_commands(data)
    check_pages(Path(data))
