"""Frames that come by HTTP."""

import threading
from concurrent.futures import ThreadPoolExecutor

import cv2
import numpy as np
import pytest

from companion.cameras import live
from companion.cameras.pushed import PushedCamera
from companion.web.app import create_app
from tests.evening import Spectacles, in_order
from tests.sender import Sender, jpeg_of, push

GREY = jpeg_of(np.full((48, 64, 3), 128, np.uint8))
NOISE = jpeg_of(np.random.default_rng(0).integers(0, 256, (48, 64, 3), np.uint8))


def claiming(width, height):
    """Only the header says so, and so a refusal for size cannot have come of decoding."""
    size = GREY.index(b"\xff\xc0") + 5
    return GREY[:size] + height.to_bytes(2) + width.to_bytes(2) + GREY[size + 4 : -20]


@pytest.fixture
def cameras():
    return {"camera": PushedCamera(), "none": None}


@pytest.fixture
def sender(client, services):
    services.learning.reader = Spectacles()
    return Sender(client)


def test_the_frame_that_plays_a_throw_says_so_and_no_other(sender, start, services, client):
    start("lcr")
    sender.wait(0.6), sender.throw(2, 4, 5), sender.wait()
    [answer] = [answer for answer in sender.answers if answer["moves"]]
    assert [in_order(move) for move in answer.pop("moves")] == ["roll 2 4 5"]
    assert answer == {"version": services.table.version, "question": None, "remark": None}
    assert client.get("/page/camera/picture").mimetype == "image/jpeg"


def test_a_question_comes_in_the_senders_language(sender, start, services, client):
    start("lcr")
    services.learning.reader.see(4, doubtful=True)
    sender.wait(0.6), sender.throw(2, 4, 5), sender.wait()
    assert sender.answers[-1]["question"] == "Is this right?"
    client.environ_base["HTTP_ACCEPT_LANGUAGE"] = "sv"
    sender.wait(0.1)
    assert sender.answers[-1]["question"] == "Stämmer det här?"


def test_a_remark_is_passed_on(sender, start):
    start("roulette")
    sender.wait(0.6), sender.throw(3, 4), sender.wait()
    assert "does not count" in sender.answers[-1]["remark"]


def test_a_tap_that_lands_while_a_frame_is_looked_at_is_not_that_frames_move(
    client, start, play, services, monkeypatch
):
    start("pig")
    croupier = services.camera_loop.croupier
    see = croupier.see
    monkeypatch.setattr(croupier, "see", lambda *frame: play("roll 4") or see(*frame))
    answer = push(client, GREY, 1).json
    assert (answer["moves"], answer["version"]) == ([], services.table.version)


def test_a_set_up_page_gets_the_frames_and_the_game_does_not(sender, start, services):
    start("lcr")
    services.camera_loop.reservation.renew()
    sender.wait(0.1)
    assert services.setup.reserve().picture.any()
    assert services.camera_loop.picture() is None


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        (GREY + bytes(2_000_000), 413, "2000000 bytes"),
        (claiming(4000, 2001), 413, "8 megapixels"),
        (claiming(65000, 65000), 413, "8 megapixels"),
        (claiming(40000, 100), 413, "pixels a side"),
        (b"", 422, "must be a JPEG"),
        (cv2.imencode(".png", np.zeros((9, 9), np.uint8))[1].tobytes(), 422, "must be a JPEG"),
        (NOISE[:100], 422, "cut short"),
        (NOISE[:-500], 422, "cut short"),
        (claiming(0, 0), 422, "damaged"),
    ],
    ids=lambda value: len(value) if isinstance(value, bytes) else value,
)
def test_what_is_no_frame_is_refused_with_the_cause(client, body, status, cause):
    response = push(client, body, 1)
    assert response.status_code == status
    assert cause in response.json["error"]


@pytest.mark.parametrize("shape", [(1, 1, 3), (48, 64), (2, 8000, 3)])
def test_any_jpeg_within_the_limits_is_a_frame_even_with_padding(client, start, shape):
    start("pig")
    assert push(client, jpeg_of(np.zeros(shape, np.uint8)) + bytes(9), -3).status_code == 200


@pytest.mark.parametrize("query", ["", "?seconds=", "?seconds=nan", "?seconds=-inf", "?seconds=1e999"])
def test_a_frame_needs_its_time(client, query):
    response = client.post(f"/api/frames{query}", data=GREY, content_type="image/jpeg")
    assert response.status_code == 422
    assert "seconds=" in response.json["error"]


def test_frames_are_refused_while_another_camera_is_in_use(client):
    client.post("/page/camera/source", json={"source": "none"})
    assert push(client, GREY, 1).status_code == 409
    client.post("/page/camera/source", json={"source": "camera"})
    assert push(client, GREY, 2).status_code == 200


def test_the_guard_stands_before_frames_and_lets_pictures_in_nowhere_else(client):
    assert push(client, GREY, 1, environ_base={"REMOTE_ADDR": "192.168.1.9"}).status_code == 401
    assert push(client, GREY, 1, headers={"Origin": "http://elsewhere.example"}).status_code == 403
    assert client.post("/api/frames?seconds=1", data=GREY, content_type="text/plain").status_code == 415
    assert client.post("/page/pause", data='{"paused": true}', content_type="image/jpeg").status_code == 415


def test_frames_that_come_at_once_are_looked_at_one_by_one(services, monkeypatch):
    app, both_inside, met = create_app(services), threading.Barrier(2), []

    def see(*_):
        try:
            met.append(both_inside.wait(0.3))
        except threading.BrokenBarrierError:
            both_inside.reset()
        return []

    monkeypatch.setattr(services.camera_loop.croupier, "see", see)
    with ThreadPoolExecutor() as pool:
        statuses = list(pool.map(lambda at: push(app.test_client(), GREY, at).status_code, range(3)))
    assert (statuses, met) == ([200] * 3, [])


def test_silence_is_a_fault_until_the_next_frame(client, services, monkeypatch):
    loop, update = services.camera_loop, None
    monkeypatch.setattr(live, "PATIENCE", 0)
    for _ in range(100):
        update = None if loop.fault else services.updates.wait(update, 0.5)
    assert "No pictures" in loop.fault.id
    monkeypatch.setattr(live, "PATIENCE", 1000)
    push(client, GREY, 1)
    assert loop.fault is None


def test_no_frame_is_taken_in_clear_from_another_machine(services):
    client = create_app(services, tls_port=8443).test_client()
    client.environ_base["REMOTE_ADDR"] = "203.0.113.7"
    client.post("/join", json={"code": services.pairing.codes.pin})
    answer = client.post("/api/frames?seconds=1", data=b"", content_type="image/jpeg")
    assert (answer.status_code, "https://localhost:8443" in answer.json["error"]) == (403, True)
