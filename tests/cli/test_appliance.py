"""The commands that run and look after a server."""

import signal
import socket
import subprocess
import threading

import pytest
from click.testing import CliRunner

from companion.cli import doctor, main
from companion.messages import msg
from companion.store.backups import backups_in
from companion.store.database import DATABASE
from companion.store.pairing import Pairing
from companion.table.services import opened
from companion.web.server import serving
from tests.rig import COMMAND, PATIENCE, fetch, serve_arguments, server_process


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture
def findings(tmp_path, monkeypatch):
    """The doctor's exit status, and its line on each part."""
    monkeypatch.setattr(doctor, "SLOW_READ_MS", float("inf"))

    def findings(camera="sim", port=0):
        result = run("doctor", "--camera", camera, "--port", port, "--data-dir", tmp_path / "data")
        return result.exit_code, {line.split()[1]: line for line in result.output.splitlines()}

    return findings


def faulty(lines):
    return [part for part, line in lines.items() if line.startswith("FIX")]


def test_a_second_server_on_the_same_data_or_port_says_so_and_exits(tmp_path):
    with server_process(tmp_path / "first") as first:
        for arguments, reason in (
            (serve_arguments(tmp_path / "first"), "Another Dice Companion is already using"),
            (serve_arguments(tmp_path / "second", first.port), "Is another program using it?"),
        ):
            second = subprocess.run([*COMMAND, *arguments], capture_output=True, text=True, timeout=PATIENCE)
            assert second.returncode == 1
            assert reason in second.stderr
            assert "Traceback" not in second.stderr
        assert fetch(first.port, "/api/table")[0] == 200


def test_a_server_shows_its_pin_and_backs_up_when_it_is_stopped(tmp_path):
    with server_process(tmp_path) as server:
        version = fetch(server.port, "/api/games", {"game": "pig", "players": ["Ann", "Bo"]})[1]["version"]
        server.send_signal(signal.SIGTERM)
        assert server.wait(PATIENCE) == 0
        assert Pairing(tmp_path).codes.pin in server.stdout.read().decode()
    assert str(version) in backups_in(tmp_path)[0].name


def test_pair_shows_the_pin_that_a_server_will_take_and_does_take(tmp_path):
    before = run("pair", "--data-dir", tmp_path / "new", "--host", "192.0.2.5", "--port", 81).output
    with opened(tmp_path / "new", {"none": None}) as services:
        during = run("pair", "--data-dir", tmp_path / "new").output
        assert services.pairing.codes.pin in before
        assert services.pairing.codes.pin in during
    assert "http://192.0.2.5:81" in before
    assert "█" in before


def test_the_doctor_finds_nothing_wrong_and_changes_nothing(findings, tmp_path):
    status, lines = findings()
    assert (status, list(lines), faulty(lines)) == (
        0,
        ["Camera", "Model", "Tray", "Dice", "Storage", "Port"],
        [],
    )
    assert " ms." in lines["Model"]
    assert not (tmp_path / "data").exists()


def test_the_doctor_says_what_to_do_about_each_fault(findings, tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / DATABASE).write_text("noise")
    with socket.create_server(("127.0.0.1", 0)) as squatter:
        threading.Thread(target=lambda: squatter.accept()[0].close(), daemon=True).start()
        status, lines = findings(camera=tmp_path / "missing.mp4", port=squatter.getsockname()[1])
    assert (status, faulty(lines)) == (1, ["Camera", "Storage", "Port"])
    assert "newest backup" in lines["Storage"]
    assert "--port" in lines["Port"]


@pytest.mark.parametrize(
    ("name", "part"),
    [("calibration-camera.json", "Tray"), ("learnt.npz", "Dice"), ("dice/000001-6.png", "Dice")],
)
def test_the_doctor_names_a_damaged_profile_model_or_crop_and_leaves_it(findings, tmp_path, name, part):
    (damaged := tmp_path / "data" / name).parent.mkdir(parents=True)
    damaged.write_text("noise")
    status, lines = findings(camera="none")
    assert (status, faulty(lines)) == (1, [part])
    assert str(damaged) in lines[part]
    assert damaged.read_text() == "noise"


def test_the_doctor_notices_a_slow_read(findings, monkeypatch):
    monkeypatch.setattr(doctor, "SLOW_READ_MS", -1)
    assert "power supply" in findings()[1]["Model"]


def test_the_doctor_asks_a_running_server_about_its_camera(findings, tmp_path):
    with opened(tmp_path / "data", {"none": None}) as services, serving(services, "127.0.0.1", 0) as port:
        assert findings(camera="missing.mp4", port=port)[0] == 0
        services.camera_loop.fault = msg("The cable is loose.")
        status, lines = findings(port=port)
    assert (status, faulty(lines)) == (1, ["Camera"])
    assert "The cable is loose." in lines["Camera"]
