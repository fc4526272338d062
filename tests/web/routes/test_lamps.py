"""Publishing to a real broker."""

import json
import re
import signal
import subprocess
import threading
from pathlib import Path

import pytest
from jinja2 import Environment, StrictUndefined

import companion
from companion.store.broker import broker_at
from companion.store.certificate import certificate_in
from companion.table.game.characters import COLOURS
from companion.table.lamps import connection, publisher
from companion.table.lamps.connection import REFUSED, SILENT, UNTRUSTED
from companion.table.lamps.topics import DISCOVERY, STATUS, TABLE
from companion.table.services import opened
from tests.mosquitto import PASSWORD, USER, Mosquitto
from tests.rig import COMMAND, fetch, serve_arguments
from tests.web.routes.test_copies import members
from tests.web.routes.test_robots import eventually


@pytest.fixture(autouse=True)
def _hasty(monkeypatch):
    monkeypatch.setattr(publisher, "RETRY_SECONDS", 0.05)


@pytest.fixture
def connect(client, broker):
    def connect(**changes):
        login = {"address": broker.address, "user": USER, "password": PASSWORD}
        assert client.post("/connections/broker", json=login | changes).json == {}

    return connect


@pytest.fixture
def lamp(broker, connect):
    with broker.lamp() as lamp:
        connect()
        lamp.until(STATUS, b"online")
        yield lamp


def test_the_moments_come_in_order_after_the_state_and_only_that_is_retained(
    broker, lamp, client, services, start, play
):
    services.characters.colours.remember({"Bo": 4})
    start("pig", players=["Åsa", "Bo"], goal=10)
    told = client.get("/api/table").json["moments"]
    for move in ("roll 1", "roll 6", "roll 5"):
        services.table.pause(False)  # It tells nothing again.
        play(move)
        told += client.get("/api/table").json["moments"]
    assert lamp.moments_until("win") == told
    state = json.loads(lamp.latest[TABLE])
    assert (state["winners"], state["colour"], state["rgb"]) == (["Bo"], "#0b7a75", [11, 122, 117])
    with broker.lamp() as late:
        late.until(TABLE, lamp.latest[TABLE])
        start("pig")
        assert late.moments_until("turn") == [{"kind": "turn", "player": "Ann"}]


def test_home_assistant_is_told_how_to_read_the_turn_the_colour_and_the_moments(lamp, start):
    start("pig", players=['{{ "Åsa" }}', "Bo"])
    lamp.moments_until("turn")
    templates = Environment(undefined=StrictUndefined)
    templates.filters["to_json"] = json.dumps
    read = {}
    for topic in DISCOVERY:
        assert re.fullmatch(r"homeassistant/(sensor|event)/[\w-]+/config", topic)
        config = json.loads(lamp.latest[topic])
        assert lamp.latest[config["availability_topic"]] == b"online"
        for template, source in {"value": "state", "json_attributes": "json_attributes"}.items():
            if text := config.get(f"{template}_template"):
                value = json.loads(lamp.latest[config[f"{source}_topic"]])
                read.setdefault(config["name"], []).append(
                    templates.from_string(text).render(value_json=value)
                )
    assert read["Turn"] == ['{{ "Åsa" }}']
    assert read["Colour"] == ["#c2362b", '{"rgb": [194, 54, 43]}']
    assert json.loads(*read["Moment"]) == {"event_type": "turn", "kind": "turn", "player": '{{ "Åsa" }}'}
    assert "turn" in config["event_types"]


def test_a_lamp_has_the_colours_of_the_page():
    styles = (Path(companion.__file__).parent / "web/static/css/base.css").read_text()
    assert tuple(re.findall(r'\[data-colour="\d+"\] { --colour: (#\w+)', styles)) == COLOURS


def test_a_broker_that_was_gone_gets_the_state_and_no_stale_moment(
    broker, connect, services, start, play, monkeypatch
):
    connect()
    eventually(lambda: services.lamps.is_connected)
    broker.stop()
    start("pig", "roll 2")
    eventually(lambda: services.notices.unread == [SILENT])
    is_listened_to, really_open = threading.Event(), connection.Connection.open
    monkeypatch.setattr(connection.Connection, "open", lambda *it: is_listened_to.wait() and really_open(*it))
    play("roll 3", "stop")
    broker.start()
    with broker.lamp() as lamp:
        is_listened_to.set()
        lamp.until(STATUS, b"online")
        assert json.loads(lamp.latest[TABLE])["scores"]["Ann"] == 5
        play("roll 4")
        assert lamp.moments_until("throw")[0] == {"kind": "throw", "player": "Bo", "dice": [4]}
    assert set(DISCOVERY) < set(lamp.latest)
    assert services.notices.unread == []


def test_a_broker_that_stalls_holds_up_no_move_and_gets_no_stale_moment(
    broker, lamp, services, start, play, monkeypatch
):
    start("pig")
    lamp.moments_until("turn")
    broker.process.send_signal(signal.SIGSTOP)
    with monkeypatch.context() as patched:
        patched.setattr(connection, "PATIENCE_SECONDS", 0.2)
        play("roll 2", "roll 3", "stop")
        eventually(lambda: services.notices.unread == [SILENT])
    broker.process.send_signal(signal.SIGCONT)
    eventually(lambda: services.lamps.is_connected)
    play("roll 4")
    assert lamp.moments_until("throw")[1] == {"kind": "throw", "player": "Bo", "dice": [4]}


def test_a_wrong_password_is_told_of_and_the_right_one_is_kept_but_never_shown(
    connect, client, services, start
):
    connect(password="wrong")
    start("pig", "roll 2")
    eventually(lambda: services.notices.unread == [REFUSED])
    assert client.get("/connections/broker").json == {"news": REFUSED.id, "is_a_trouble": True}
    connect()
    connect(password="")
    eventually(lambda: client.get("/connections/broker").json["news"] == "Connected")
    assert services.notices.unread == []
    shown = [client.get("/connections").data, *members(client.get("/copy/download").data).values()]
    assert not any(b"hemligt" in each for each in shown)
    connect(user="another", password="")
    assert services.lamps.broker.password == ""


def test_it_is_off_until_chosen_and_then_outlasts_a_restart_but_not_damage(broker, tmp_path):
    with opened(folder := tmp_path / "data", {"none": None}) as services:
        assert services.lamps.broker is None
        services.lamps.choose(broker_at(broker.url))
    assert (folder / "mqtt.json").stat().st_mode & 0o077 == 0
    with opened(folder, {"none": None}) as services:
        eventually(lambda: services.lamps.is_connected)
    (folder / "mqtt.json").write_text("{")
    with opened(folder, {"none": None}) as services:
        assert services.lamps.broker is None
        assert "damaged" in services.notices.unread[0].id


def test_a_broker_that_is_left_keeps_no_names(lamp, client, start):
    start("pig")
    lamp.moments_until("turn")
    client.post("/connections/no-broker", json={})
    lamp.until(STATUS, b"offline")
    assert {lamp.latest[topic] for topic in (TABLE, *DISCOVERY)} == {b""}


@pytest.mark.usefixtures("broker")
def test_a_certificate_must_be_one_that_the_system_trusts(services, tmp_path, monkeypatch):
    pem = certificate_in(tmp_path, ["127.0.0.1"])
    with Mosquitto(tmp_path, f"certfile {pem}", f"keyfile {pem}") as broker:
        services.lamps.choose(broker_at(broker.url.replace("mqtt:", "mqtts:")))
        eventually(lambda: services.notices.unread == [UNTRUSTED])
        monkeypatch.setenv("SSL_CERT_FILE", str(pem))
        eventually(lambda: services.lamps.is_connected)


@pytest.mark.parametrize(
    ("address", "parts"),
    [
        (" MQTT://Pi.local/ ", ("mqtt://pi.local:1883", "", "")),
        ("mqtts://a%40b:c%20d@[::1]", ("mqtts://[::1]:8883", "a@b", "c d")),
        ("mqtt://me:p@ss/#?@pi:1", ("mqtt://pi:1", "me", "p@ss/#?")),
    ],
)
def test_an_address_is_read_as_people_write_it(address, parts):
    broker = broker_at(address)
    assert (broker.address, broker.user, broker.password) == parts


@pytest.mark.parametrize(
    "address",
    [
        "http://localhost:8123",
        "mqtt://me:hemligt",
        "mqtt://me:hemligt@localhost:99999",
        "mqtt://:hemligt@localhost",
    ],
)
def test_a_bad_address_is_refused_without_its_password(address, client, services):
    refused = client.post("/connections/broker", json={"address": address})
    assert (refused.status_code, "hemligt" in refused.text, services.lamps.broker) == (422, False, None)


def test_the_command_takes_a_broker_and_neither_prints_nor_saves_its_password(broker, tmp_path):
    command = [*COMMAND, *serve_arguments(tmp_path / "data"), "--tls-port", "0", "--mqtt", broker.url]
    with (
        broker.lamp() as lamp,
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as server,
    ):
        try:
            port = int(re.search(rb"127\.0\.0\.1:(\d+)", first_line := server.stdout.readline())[1])
            lamp.until(STATUS, b"online")
            assert fetch(port, "/connections/no-broker", {})[0] == 422
            page = fetch(port, "/connections")[1].encode()
        finally:
            server.kill()
        lamp.until(STATUS, b"offline")
        saved = [path.read_bytes() for path in (tmp_path / "data").rglob("*") if path.is_file()]
        assert not any(b"hemligt" in each for each in (first_line, server.stdout.read(), page, *saved))
