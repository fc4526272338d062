"""HTTPS beside HTTP, and the certificate that it needs."""

import json
import socket
import ssl
import stat
import subprocess
from contextlib import ExitStack, closing
from datetime import datetime
from http.client import HTTPSConnection

import pytest

from companion.messages import Refusal
from companion.store.certificate import certificate_in
from companion.web import server
from companion.web.server import THREADS, serving
from companion.web.server.listeners import https_on, listener, port_of
from tests.rig import COMMAND, PATIENCE, fetch, serve_arguments

HALF_A_GREETING = b"\x16\x03\x01\x02\x00\x01"


@pytest.fixture
def https(services, tmp_path):
    with https_on("127.0.0.1", [0], tmp_path / "data") as https:
        yield https


@pytest.fixture
def port(services, start, https, capfd):
    start("pig")
    with serving(services, "127.0.0.1", 0, https) as port:
        yield port
    assert "Traceback" not in capfd.readouterr().err


def tap_securely(https, version, origin=None):
    trusting = ssl.create_default_context(cafile=https.certificate)
    headers = {"Content-Type": "application/json", "Origin": origin or f"https://127.0.0.1:{https.port}"}
    with closing(HTTPSConnection("127.0.0.1", https.port, timeout=PATIENCE, context=trusting)) as client:
        client.request("POST", "/api/moves", json.dumps({"move": "roll 4", "version": version}), headers)
        return client.getresponse().status


def test_both_ports_show_one_table(port, https, services):
    assert tap_securely(https, services.table.version) == 200
    assert fetch(port, "/api/table")[1]["version"] == services.table.version
    assert len(services.table.match.moves) == 1


def test_a_plain_page_at_the_same_address_is_another_site(port, https, services):
    assert tap_securely(https, services.table.version, f"http://127.0.0.1:{https.port}") == 403


def test_stalled_handshakes_do_not_starve_a_tap(port, https, services):
    with ExitStack() as stack:
        for start_of_it in [b"", HALF_A_GREETING, b"GET / HTTP/1.1\r\n\r\n"] * THREADS:
            stack.enter_context(socket.create_connection(("127.0.0.1", https.port))).sendall(start_of_it)
        assert tap_securely(https, services.table.version) == 200


def test_a_client_that_says_nothing_is_dropped_on_both_ports(services, https, monkeypatch):
    monkeypatch.setattr(server, "IDLE_SECONDS", 0.1)
    with serving(services, "127.0.0.1", 0, https) as port:
        for each in (port, https.port):
            with socket.create_connection(
                ("127.0.0.1", each), PATIENCE / 2
            ) as client:  # asyncio's own is 60 s.
                assert client.recv(1) == b""


def test_the_key_is_private_and_is_kept_when_the_address_changes(tmp_path):
    path = certificate_in(tmp_path, ["köket.local", "192.168.1.5"])
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    first = path.read_bytes()
    assert certificate_in(tmp_path, ["10.0.0.9"]).read_bytes() == first


def test_the_certificate_holds_whatever_the_clock_says(port, https):
    trusting = ssl.create_default_context(cafile=https.certificate)
    with trusting.wrap_socket(socket.socket(), server_hostname="localhost") as client:
        client.connect(("127.0.0.1", https.port))
        dates = [ssl.cert_time_to_seconds(client.getpeercert()[end]) for end in ("notBefore", "notAfter")]
    first, last = map(datetime.fromtimestamp, dates)
    assert first < datetime(2019, 7, 1) < datetime(2090, 1, 1) < last


@pytest.mark.parametrize("kept", [0, 100, -100])
def test_a_torn_certificate_is_made_anew(tmp_path, kept):
    path = certificate_in(tmp_path, ["localhost"])
    path.write_bytes(path.read_bytes()[:kept])
    ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(certificate_in(tmp_path, ["localhost"]))


def test_a_port_in_use_gives_way_to_the_next_or_is_named(tmp_path):
    with listener("127.0.0.1", 0) as other:
        with https_on("127.0.0.1", [port_of(other), 0], tmp_path) as https:
            assert https.port != port_of(other)
        with (
            pytest.raises(Refusal, match="another program"),
            https_on("127.0.0.1", [port_of(other)], tmp_path),
        ):
            pass


def test_a_tls_port_that_was_asked_for_and_is_in_use_stops_the_start(tmp_path):
    with listener("127.0.0.1", 0) as other:
        arguments = [*serve_arguments(tmp_path), "--tls-port", str(port_of(other))]
        run = subprocess.run([*COMMAND, *arguments], capture_output=True, text=True, timeout=PATIENCE)
    assert run.returncode
    assert "Is another program using it?" in run.stderr
    assert "Traceback" not in run.stderr
