import json
from io import BytesIO
from zipfile import ZipFile

import pytest
from click.testing import CliRunner

from companion.cameras.pushed import PushedCamera
from companion.cli import main
from tests.evening import Spectacles
from tests.sender import Sender
from tests.sensor import FPS


@pytest.fixture
def cameras():
    return {"camera": PushedCamera(), "none": None}


@pytest.fixture
def sender(client, services, start):
    services.learning.reader = Spectacles()
    start("lcr")
    return Sender(client)


def switch(client, on):
    assert client.post("/page/footage", json={"on": on}).status_code == 200


def test_a_download_is_a_film_in_which_watch_sees_the_same_throw(sender, client, tmp_path):
    switch(client, True)
    sender.wait(0.6), sender.throw(5, 2, 4), sender.wait()
    with client.get("/page/footage") as download:
        (tmp_path / "film.zip").write_bytes(download.data)
    film = ZipFile(BytesIO(download.data))
    assert film.namelist() == ["labels.json", *(f"{number:06}.jpg" for number in range(sender.filmed))]
    labels = json.loads(film.read("labels.json"))
    [throw] = labels["throws"]
    assert (labels["fps"], throw["seat"], throw["moves"]) == (FPS, 1, ["roll 2 4 5"])
    assert client.post("/api/games", json=labels["start"]).json["game"] == "lcr"
    seen = CliRunner().invoke(main, ["watch", "--json", "--die-size", "36", str(tmp_path / "film.zip")])
    seen = json.loads(seen.stdout)
    assert sorted(seen["faces"]) == [2, 4, 5]
    assert throw["rest_frame"] <= seen["frame"] <= throw["until_frame"]


def test_nothing_is_kept_until_it_is_switched_on_nor_after_it_is_switched_off(sender, client):
    sender.wait(0.2), switch(client, True)
    assert client.get("/page/footage").status_code == 422
    sender.wait(0.2), switch(client, False)
    assert client.get("/page/footage").status_code == 422


def test_a_frame_of_secret_dice_is_not_kept_though_the_secret_ends_while_it_is_looked_at(
    sender, client, start, services, monkeypatch
):
    start("bluff-1"), switch(client, True)
    monkeypatch.setattr(services.camera_loop.croupier, "see", lambda *_: start("pig") or [])
    sender.wait(1 / FPS)
    assert client.get("/page/footage").status_code == 422


def test_a_stranger_gets_neither_the_film_nor_word_of_it(sender, client):
    switch(client, True), sender.wait(0.2)
    stranger = {"environ_base": {"REMOTE_ADDR": "192.168.1.9"}}
    assert client.get("/page/footage", **stranger).status_code == 401
    refused = client.get("/", headers={"Host": "elsewhere.example", "Accept": "text/html"}, **stranger)
    assert 'id="recording" role="status" hidden' in refused.text


def test_there_is_one_download_at_a_time(sender, client):
    switch(client, True), sender.wait(0.2)
    with client.get("/page/footage"):
        assert "already" in client.get("/page/footage").json["error"]
    with client.get("/page/footage") as download:
        assert download.status_code == 200
