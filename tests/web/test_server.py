"""Races, stalls and limits, over real sockets on loopback."""

import json
import select
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from functools import partial
from http.client import HTTPResponse

import pytest

from companion.messages import Refusal
from companion.referee.moves import Roll
from companion.store.records import Source
from companion.table.game.snapshot import Stale
from companion.web import server
from companion.web.access.guard import LARGEST_BODY
from companion.web.routes import history
from companion.web.routes.stream import MOST_STREAMS
from companion.web.server import MOST_UNFINISHED, THREADS, listeners, serving
from tests.rig import PATIENCE, fetch

GET = b"GET %s HTTP/1.1\r\nHost: localhost\r\n\r\n"
POST = b"POST /api/moves HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
CHUNKED = POST + b"Transfer-Encoding: chunked\r\n\r\n"


@pytest.fixture
def port(services, start, monkeypatch, capfd):
    monkeypatch.setattr(listeners, "VANISHED_AFTER_MS", 2000 * PATIENCE)  # No timeout may rescue a test.
    monkeypatch.setattr(server, "READING_SECONDS", 2 * PATIENCE)
    monkeypatch.setattr(server, "IDLE_SECONDS", 2 * PATIENCE)
    start("pig")
    with serving(services, "127.0.0.1", 0) as port:
        yield port
    assert "Traceback" not in capfd.readouterr().err


@pytest.fixture
def send(port):
    """Opens a connection, which stays open until the test ends, and sends these bytes on it."""
    with ExitStack() as stack:

        def send(data):
            client = stack.enter_context(socket.create_connection(("127.0.0.1", port), PATIENCE))
            client.sendall(data)
            return client

        yield send


def status_from(client):
    with HTTPResponse(client) as response:
        response.begin()
        return response.status


def tap(port, version, move="roll 4"):
    return fetch(port, "/api/moves", {"move": move, "version": version})[0]


def at_once(*actions):
    gate = threading.Barrier(len(actions))
    with ThreadPoolExecutor(len(actions)) as pool:
        return list(pool.map(lambda action: (gate.wait(), action())[1], actions))


@pytest.mark.parametrize(
    "moves", [("roll 2", "roll 2"), ("roll 2", "roll 3")], ids=["double tap", "two tablets"]
)
def test_racing_taps_apply_once(moves, port, services):
    for count in range(1, 21):
        statuses = at_once(*(partial(tap, port, services.table.version, move) for move in moves))
        assert sorted(statuses) == [200, 409]
        assert len(services.table.store.moves(1)) == count
        assert services.table.match.moves[-1].text == moves[statuses.index(200)]


def test_the_camera_racing_a_tap_applies_once(port, services):
    def camera(version, head_start):
        time.sleep(head_start)
        try:
            services.table.play(Roll((2,)), version, Source.CAMERA)
        except Stale:
            return 409
        return 200

    for count in range(1, 21):
        version = services.table.version
        statuses = at_once(partial(camera, version, count / 4000), partial(tap, port, version, "roll 2"))
        assert sorted(statuses) == [200, 409]
        assert len(services.table.store.moves(1)) == count


@pytest.mark.parametrize(
    "stall",
    [b"", b"GET / HTT", POST + b"Content-Length: 50\r\n\r\n{", CHUNKED + b"5\r\n{"],
    ids=["silent", "in the head", "in the body", "in a chunk"],
)
def test_stalled_clients_do_not_starve_a_tap(stall, port, services, send):
    for _ in range(THREADS + MOST_UNFINISHED):
        send(stall)
    assert tap(port, services.table.version) == 200


def test_the_client_that_has_stalled_longest_is_dropped(send):
    stalled = [send(b"GET / HTT") for _ in range(MOST_UNFINISHED + 1)]
    [dropped], _, _ = select.select(stalled, [], [], PATIENCE)
    with suppress(ConnectionResetError):  # As it is if the server had not yet read what was sent.
        assert dropped.recv(1) == b""


def test_clients_that_never_read_do_not_starve_a_tap(port, services, send, monkeypatch):
    large = bytes(8_000_000)  # More than the sockets will buffer.
    monkeypatch.setattr(history, "exported", lambda *_: large)
    for _ in range(THREADS):
        send(GET % b"/history/1/transcript").recv(1)
    assert tap(port, services.table.version) == 200


def test_streams_have_a_limit_and_leave_room_for_a_tap(port, services, send):
    streams = [send(GET % b"/api/events") for _ in range(MOST_STREAMS)]
    assert {status_from(stream) for stream in streams} == {200}
    assert fetch(port, "/api/events") == (
        503,
        {"error": f"At most {MOST_STREAMS} screens can be open at once."},
    )
    assert tap(port, services.table.version) == 200


def test_a_closed_stream_gives_its_place_back(services, send):
    for _ in range(MOST_STREAMS):
        with send(GET % b"/api/events") as stream:
            assert status_from(stream) == 200
    for _ in range(500):
        services.updates.announce()
        if status_from(send(GET % b"/api/events")) == 200:
            return
    pytest.fail("No place came free")


def test_a_request_may_come_in_chunks_and_a_byte_at_a_time(services, send):
    body = json.dumps({"move": "roll 4", "version": services.table.version}).encode()
    client = send(b"")
    client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    for byte in CHUNKED + b"5\r\n%s\r\n%x\r\n%s\r\n0\r\n\r\n" % (body[:5], len(body) - 5, body[5:]):
        client.sendall(bytes([byte]))
    assert status_from(client) == 200


def test_requests_may_follow_each_other_on_one_connection(send):
    client = send(GET % b"/api/table" * 2 + b"GET /api/table HTTP/1.0\r\nHost: localhost\r\n\r\n")
    with client.makefile("rb") as answers:
        assert answers.read().count(b"200 OK") == 3


@pytest.mark.parametrize(
    "start_of_it",
    [
        POST + b"Content-Length: %d\r\n\r\n" % (LARGEST_BODY + 1),
        POST + b"Content-Length: %d\r\n\r\n" % 10**19,
        CHUNKED + b"fffff\r\n" + bytes(LARGEST_BODY + 1),
    ],
    ids=["declared", "absurd", "chunked"],
)
def test_a_body_over_the_limit_is_refused_before_its_end(start_of_it, send):
    assert status_from(send(start_of_it)) == 413


def test_a_client_that_sends_it_all_anyway_still_gets_the_reason(port):
    status, answer = fetch(port, "/api/moves", {"move": "x" * 8_000_000})
    assert (status, answer["error"]) == (413, f"That is too large. The limit is {LARGEST_BODY} bytes.")


@pytest.mark.parametrize(
    "junk",
    [
        b"\x16\x03\x01\x02\x00\x01",
        b"GET / HTTP/1.1\r\nHost: localhost\r\nX: %s\r\n\r\n" % (b"x" * 33_000),
        GET % b"/\xff",
        b"GET / HTTP/1.1\r\n folded: first\r\n\r\n",
        b"GET / HTTP/1.1\r\nX: " + b"x" * 200_000,
        POST + b"Content-Length: -1\r\n\r\n",
        POST + b"Content-Length: 1\r\nContent-Length: 2\r\n\r\n{}",
        CHUNKED + b"zz\r\n",
    ],
    ids=["TLS", "long head", "not ASCII", "folded", "endless head", "negative", "two lengths", "bad chunk"],
)
def test_what_is_not_http_is_refused(junk, send):
    assert status_from(send(junk)) == 400


def test_an_address_that_is_no_url_is_not_found(send):
    assert status_from(send(GET % b"//[")) == 404


def test_a_port_in_use_is_named(port, services):
    with pytest.raises(Refusal, match="Is another program using it"), serving(services, "127.0.0.1", port):
        pass
