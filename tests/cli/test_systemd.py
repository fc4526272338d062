import socket
import sys
from uuid import uuid4

import pytest

from companion.cli.systemd import ALIVE, tell_systemd
from tests.rig import PATIENCE, fetch, server_process

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="systemd is Linux's")


@pytest.fixture
def systemd():
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        listener.settimeout(PATIENCE)
        yield listener


def test_a_server_says_that_it_is_ready_and_then_keeps_saying_that_it_lives(systemd, tmp_path, monkeypatch):
    systemd.bind(f"\0{(name := uuid4())}")
    monkeypatch.setenv("NOTIFY_SOCKET", f"@{name}")
    with server_process(tmp_path) as server:
        assert systemd.recv(99) == b"READY=1"
        assert fetch(server.port, "/api/table")[0] == 200
        assert [systemd.recv(99), systemd.recv(99)] == [b"WATCHDOG=1"] * 2


def test_a_systemd_that_is_gone_or_does_not_read_holds_nothing_up(systemd, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # A socket's path must be short.
    monkeypatch.setenv("NOTIFY_SOCKET", "notify")
    tell_systemd(b"To nobody")
    systemd.bind("notify")
    for _ in range(2000):
        tell_systemd(ALIVE)
    assert systemd.recv(99) == ALIVE
