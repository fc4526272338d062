"""On real file systems that are full or read-only. Making those needs root."""

import shutil
import subprocess
from contextlib import ExitStack, contextmanager, suppress
from io import BytesIO
from zipfile import ZipFile

import pytest

from companion.messages import Refusal
from companion.table.services import opened
from companion.web.app import create_app
from tests.rig import start_pig


def run_or_skip(*command):
    if not shutil.which(command[0]) or subprocess.run(command, capture_output=True).returncode:
        pytest.skip(f"{command[0]} is not allowed here")


@pytest.fixture
def disk(tmp_path, monkeypatch):
    monkeypatch.setattr("companion.store.backups.ROOM_FOR_MOVES", 0)  # The whole disk is smaller than that.
    run_or_skip("mount", "-t", "tmpfs", "-o", "size=2m", "tmpfs", tmp_path)
    yield tmp_path
    subprocess.run(["umount", "--lazy", tmp_path], check=True)


@contextmanager
def full(disk):
    """A log is held on to, or SQLite would make room by starting it anew."""
    for log in disk.glob("*/*-wal"):
        (disk / "filler-log").hardlink_to(log)
    with suppress(OSError), (disk / "filler").open("wb", buffering=0) as filler:
        while filler.write(bytes(4096)):
            pass
    yield
    for filler in disk.glob("filler*"):
        filler.unlink()


@contextmanager
def mounted_read_only(disk):
    subprocess.run(["mount", "-o", "remount,ro", disk], check=True)
    yield
    subprocess.run(["mount", "-o", "remount,rw", disk], check=True)


@contextmanager
def frozen(folder):
    """Unlike a remount, this works while files are open."""
    files = [path for path in folder.iterdir() if path.is_file() and not path.name.endswith("-shm")]
    try:
        run_or_skip("chattr", "+i", *files)
        yield
    finally:
        if shutil.which("chattr"):
            subprocess.run(["chattr", "-i", *files], capture_output=True)


def roll(client):
    return client.post(
        "/api/moves", json={"move": "roll 5", "version": client.get("/api/table").json["version"]}
    )


def assert_refused(client, cause):
    before = client.get("/api/table").json
    for _ in range(2):
        refusal = roll(client)
        assert refusal.status_code == 503
        assert cause in refusal.json["error"]
    assert client.get("/api/table").json == before
    assert client.get("/history").status_code == 200


def assert_saved(folder, *moves):
    with opened(folder, {"none": None}) as services:
        assert services.notices.unread == []
        assert tuple(move.text for move in services.table.match.moves) == moves


def test_a_disk_that_fills_refuses_the_move_and_recovers(disk, folder, reopened):
    with reopened() as services:
        start_pig(services.table, "roll 4")
        client = create_app(services).test_client()
        with full(disk):
            assert_refused(client, "full")
        assert roll(client).status_code == 200
    assert_saved(folder, "roll 4", "roll 5")


def test_a_disk_that_turns_read_only_refuses_the_move_and_recovers(folder, reopened):
    with reopened() as services:
        start_pig(services.table, "roll 4")
        client = create_app(services).test_client()
        with frozen(folder):
            assert_refused(client, "read-only")
        assert roll(client).status_code == 200
    assert_saved(folder, "roll 4", "roll 5")


@pytest.mark.parametrize("killed", [False, True], ids=["after a stop", "after a kill"])
@pytest.mark.parametrize(("trouble", "cause"), [(full, "full"), (mounted_read_only, "read-only")])
def test_it_starts_on_such_a_disk_and_recovers(trouble, cause, killed, disk, folder, reopened):
    with opened(running := disk / "running", {"none": None}) as services, services.backups.lock:
        start_pig(services.table, "roll 4")
        shutil.copytree(running, folder)  # As a kill leaves it.
    shutil.rmtree(running)
    if not killed:
        assert_saved(folder, "roll 4")
    with ExitStack() as stack:
        with trouble(disk):
            services = stack.enter_context(reopened())
            assert [move.text for move in services.table.match.moves] == ["roll 4"]
            assert_refused(client := create_app(services).test_client(), cause)
            with ZipFile(BytesIO(client.get("/copy/download").data)) as copy:
                assert b'"roll 4"' in copy.read("games.sqlite3")
        assert roll(client).status_code == 200
    assert_saved(folder, "roll 4", "roll 5")


def test_a_first_start_on_a_full_disk_says_so_and_leaves_nothing_that_looks_damaged(disk, folder, reopened):
    for room in (0, 4096, 20_000, 40_000, 60_000):
        (disk / "room").write_bytes(bytes(room))
        with full(disk):
            (disk / "room").unlink()
            with pytest.raises(Refusal, match="full"), reopened() as services:
                start_pig(services.table, *["roll 1"] * 9)
        with reopened() as services:
            assert services.notices.unread == []
        assert not list(folder.glob("damaged-*"))
        shutil.rmtree(folder)


def test_a_first_start_on_a_read_only_disk_says_why_it_cannot(disk, reopened):
    with mounted_read_only(disk), pytest.raises(Refusal, match="read-only"), reopened():
        pass
