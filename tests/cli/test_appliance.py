"""The commands that run and look after a server."""

import os
import signal
import socket
import sqlite3
import subprocess
import threading

import pytest
from click.testing import CliRunner

from companion.cli import doctor, main, serve
from companion.messages import Refusal, msg
from companion.store.backups import backups_in
from companion.store.camera_choice import CameraChoice, camera_choice_file
from companion.store.database import DATABASE
from companion.store.pairing import Pairing
from companion.table.services import opened
from companion.web.server import serving
from companion.web.server.listeners import https_on
from tests.rig import COMMAND, PATIENCE, fetch, serve_arguments, server_process


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture
def findings(tmp_path, monkeypatch):
    """The doctor's exit status, and its line on each part."""
    monkeypatch.setattr(doctor, "SLOW_READ_MS", float("inf"))
    monkeypatch.setattr(doctor, "LOADED_LIBRARIES", tmp_path / "maps")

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


def test_a_second_start_at_a_desktop_opens_the_page_of_the_first(tmp_path, monkeypatch):
    opened_pages = []
    monkeypatch.setattr(serve, "_at_a_desktop", lambda: True)
    monkeypatch.setattr(serve.webbrowser, "open", opened_pages.append)
    monkeypatch.setattr(serve.signal, "signal", lambda *_: None)
    monkeypatch.setattr(serve, "_share_one_heap", lambda: None)
    with server_process(tmp_path) as first:
        second = run("serve", "--port", first.port, "--data-dir", tmp_path)
    assert (second.exit_code, opened_pages) == (0, [f"http://localhost:{first.port}"])


def test_an_old_sqlite_is_named_and_the_games_are_left_alone(findings, tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(Refusal, match="SQLite"), opened(tmp_path / "data", {"none": None}):
        pass
    assert not list((tmp_path / "data").glob("*.sqlite3*"))
    assert "SQLite 3.34.1" in findings(camera="none")[1]["Storage"]


def test_names_are_written_whole_to_a_pipe_whose_code_page_lacks_them():
    transcript, windows = "game pig\nplayers Łukasz, Bo\nroll 1".encode(), {"PYTHONIOENCODING": "cp1252"}
    command = [*COMMAND, "replay", "--trace", "-"]
    done = subprocess.run(command, input=transcript, capture_output=True, env=os.environ | windows)
    assert "Łukasz" in done.stdout.decode()
    assert done.returncode == 0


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
    assert f"https://192.0.2.5:8443/keeper#{services.pairing.keepers_key}" in before
    services.pairing.note_tls_port(4711)
    assert ":4711/keeper#" in run("pair", "--data-dir", tmp_path / "new").output


def test_the_doctor_finds_nothing_wrong_and_changes_nothing(findings, tmp_path):
    status, lines = findings()
    assert (status, list(lines), faulty(lines)) == (
        0,
        ["Camera", "Model", "Tray", "Dice", "Storage", "Port", "Network"],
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
    [("calibration-camera.json", "Tray"), ("dice/000001-6.png", "Dice")],
)
def test_the_doctor_names_a_damaged_profile_or_crop_and_leaves_it(findings, tmp_path, name, part):
    (damaged := tmp_path / "data" / name).parent.mkdir(parents=True)
    damaged.write_text("noise")
    status, lines = findings(camera="none")
    assert (status, faulty(lines)) == (1, [part])
    assert str(damaged) in lines[part]
    assert damaged.read_text() == "noise"


def test_the_doctor_notices_a_slow_read(findings, monkeypatch):
    monkeypatch.setattr(doctor, "SLOW_READ_MS", -1)
    assert "power supply" in findings()[1]["Model"]


@pytest.mark.parametrize(
    ("library", "is_slow"), [("blas/libblas.so.3.12.1", True), ("openblas-pthread/libblas.so.3", False)]
)
def test_the_doctor_names_the_reference_blas_and_the_cure(findings, library, is_slow):
    doctor.LOADED_LIBRARIES.write_text(
        f"7f00-7f10 r-xp 00000000 b3:02 9 /usr/lib/aarch64-linux-gnu/{library}\n"
    )
    status, lines = findings(camera="none")
    assert (status, "apt install libopenblas0-pthread" in lines["Model"]) == (is_slow, is_slow)


@pytest.mark.parametrize(
    ("chosen", "finding"), [("none", "typed on the page"), ("phone", "sent to the server")]
)
def test_the_doctor_examines_the_camera_that_was_chosen_on_the_page(findings, tmp_path, chosen, finding):
    camera_choice_file(tmp_path / "data").write(CameraChoice(1, chosen).encoded())
    assert finding in findings(camera="auto")[1]["Camera"]
    assert "gives pictures" in findings(camera="sim")[1]["Camera"]


def test_the_doctor_tells_of_a_server_without_https(findings, tmp_path):
    with opened(tmp_path / "data", {"none": None}) as services, serving(services, "127.0.0.1", 0) as port:
        status, lines = findings(port=port)
    assert (status, faulty(lines)) == (1, ["Phone"])


def test_the_doctor_asks_a_running_server_about_its_camera_and_its_https(findings, tmp_path):
    with (
        opened(tmp_path / "data", {"none": None}) as services,
        https_on("127.0.0.1", [0], tmp_path / "data") as https,
        serving(services, "127.0.0.1", 0, https) as port,
    ):
        for_a_phone = f"https://127.0.0.1:{https.port}/phone"
        assert findings(camera="missing.mp4", port=port)[0] == 0
        services.camera_loop.fault = msg("The cable is loose.")
        status, lines = findings(port=port)
    assert (status, faulty(lines)) == (1, ["Camera"])
    assert "The cable is loose." in lines["Camera"]
    assert lines["Phone"].endswith(for_a_phone)
