"""A whole evening, with everything that crosses the plain port written down."""

import re
import socket
import threading
from contextlib import suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer
from urllib.parse import urlsplit

import pytest

from companion.cameras.jpeg import decoded
from companion.rendering.simulated_table.tray import DIE_SIZE
from companion.web.access import admission
from companion.web.server.listeners import https_on
from tests.sensor import ZOOM
from tests.web.page.conftest import HOST
from tests.web.page.test_camera import cameras, reader, stage  # noqa: F401

expect = pytest.importorskip("playwright.sync_api").expect

JPEG = re.compile(rb"\xff\xd8\xff\xe0\0\x10JFIF.*?\xff\xd9", re.DOTALL)


class Relay(ThreadingTCPServer):
    """Passes connections on to the server's port, and keeps what goes each way."""

    daemon_threads = True

    def __init__(self, port):
        super().__init__(("127.0.0.1", 0), BaseRequestHandler)
        self.port, self.sent, self.answered = port, [], []

    def finish_request(self, client, _):
        with socket.create_connection(("127.0.0.1", self.port)) as server:
            threading.Thread(target=self._copy, args=[server, client, self.answered], daemon=True).start()
            self._copy(client, server, self.sent)

    def _copy(self, source, sink, record):
        record.append(so_far := bytearray())
        with suppress(OSError):
            while data := source.recv(65536):
                so_far += data
                sink.sendall(data)
            sink.shutdown(socket.SHUT_WR)


@pytest.fixture
def https(tmp_path, services, monkeypatch):
    monkeypatch.setattr(admission, "is_this_machine", lambda address: False)
    with https_on("127.0.0.1", [0], tmp_path / "data") as https:
        yield https


@pytest.fixture
def relay(open_page, errors):
    with Relay(urlsplit(open_page.address).port) as relay:
        threading.Thread(target=relay.serve_forever, daemon=True).start()
        yield relay
        relay.shutdown()
    errors[:] = [error for error in errors if not re.search("status of 40[134]", error)]


def test_the_plain_port_carries_no_room_copy_or_secret(stage, reader, relay, open_page, https, services):  # noqa: F811
    plain, secure = f"http://{HOST}:{relay.server_address[1]}", f"https://{HOST}:{https.port}"
    pairing = services.pairing
    tablet, phone = (open_page(None, ignore_https_errors=True) for _ in range(2))

    phone.goto(f"{secure}/keeper#{pairing.keepers_key}")
    phone.get_by_role("button", name="Keep the last half minute").click()
    phone.get_by_role("button", name="Switch on").click()
    tablet.goto(f"{plain}/join#{pairing.codes.key}")
    tablet.click("[data-game=lcr]")
    tablet.click("text=Start the game")
    expect(tablet.locator("#turn h2")).to_have_text("Player 1")
    stage.wait(0.6), stage.throw(5, 5, 5), stage.wait(1)
    expect(tablet.locator("#camera .drawn-table circle")).to_have_count(15)
    expect(phone.get_by_alt_text("What the camera sees")).to_be_visible()
    reader.see(4, doubtful=True)
    stage.throw(1, 2, 4), stage.wait(1)
    expect(tablet.locator(".crop")).to_have_count(3)
    tablet.get_by_role("button", name="That’s right").click()
    expect(tablet.locator("#turn h2")).to_have_text("Player 3")
    tablet.keyboard.type("555")
    expect(tablet.locator("#turn h2")).to_have_text("Player 2")
    tablet.keyboard.type("55")
    expect(tablet.locator("#controls .standings")).to_be_visible()

    phone.goto(f"{plain}/copy")  # As from an old bookmark.
    assert phone.url == f"{secure}/copy"
    with phone.expect_download() as copy:
        phone.get_by_role("link", name="Download a copy").click()
    assert copy.value.path().read_bytes().startswith(b"PK")
    for path in (
        "/copy/download",
        "/page/footage",
        "/page/camera/picture",
        "/workshop/picture",
        "/devices/card",
    ):
        tablet.goto(plain + path)
        expect(tablet.locator("h1")).to_have_text("For keepers")
    for screen in (tablet, phone):
        for path in ("/", "/tv", "/history", "/history/1", "/phone", "/phone/invitation"):
            screen.goto(plain + path)

    sent, answered = b"".join(relay.sent), b"".join(relay.answered)
    [keepers_cookie] = [cookie["value"] for cookie in phone.context.cookies() if cookie["secure"]]
    for secret in (pairing.keepers_key, keepers_cookie, "PK\3\4"):
        assert secret.encode() not in sent + answered
    for code in (pairing.codes.key, pairing.codes.spaced_pin, f'"{pairing.codes.pin}"'):
        assert code.encode() not in answered
    pictures = [decoded(jpeg).shape[:2] for jpeg in JPEG.findall(answered)]
    assert len(pictures) == answered.count(b"image/jpeg") >= 3
    assert all(height == width < 2 * DIE_SIZE * ZOOM for height, width in pictures)
