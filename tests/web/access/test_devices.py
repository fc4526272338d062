import hashlib
import json
import re
from datetime import date

import cv2
import numpy as np
import pytest
from flask.testing import FlaskClient

from companion.store.pairing import MOST_DEVICES, PAIRING_FILE, Device, Pairing
from companion.table.services import opened
from companion.web.access import addresses
from companion.web.access.addresses import joining_code
from companion.web.access.admission import FIRST_WAIT, FREE_TRIES, LONGEST_WAIT, PRESENT_SECONDS, Admission
from companion.web.app import create_app


class Clock:
    seconds = 0

    def __call__(self):
        return self.seconds


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def app(services, clock):
    app = create_app(services, tls_port=8443)
    app.extensions["admission"] = Admission(services.pairing, clock)
    return app


@pytest.fixture
def wrong_pin(services):
    return "000000" if services.pairing.codes.pin != "000000" else "111111"


class ByHttps(FlaskClient):
    def open(self, *arguments, **more):
        return super().open(*arguments, base_url="https://localhost", **more)


def visitor(app, number=7, use_cookies=True, kind=FlaskClient):
    client = kind(app, app.response_class, use_cookies=use_cookies)
    client.environ_base.update(
        REMOTE_ADDR=f"203.0.113.{number}", HTTP_USER_AGENT="Mozilla/5.0 (Linux; Android 14)"
    )
    return client


def knock(client, code):
    return client.post("/join", json={"code": code})


def is_let_in(client):
    return client.get("/api/table").status_code == 200


def joined(app, services):
    knock(tablet := visitor(app), services.pairing.codes.pin)
    return tablet


def keeper(app, services):
    knock(phone := visitor(app, kind=ByHttps), services.pairing.keepers_key)
    return phone


def joined_with_a_calendar(app, services):
    """Returns a visit on a given day. Old and new Werkzeug have no way in common to set a cookie."""
    tablet = visitor(app, use_cookies=False)
    secret = knock(tablet, services.pairing.codes.pin).headers["Set-Cookie"].partition(";")[0]
    return lambda day: tablet.get("/api/table", headers={"Cookie": f"{secret}; today={day}"})


@pytest.mark.parametrize("code", ["pin", "spaced_pin", "key"])
def test_a_device_joins_once(code, app, services):
    tablet = visitor(app)
    assert not is_let_in(tablet)
    for _ in range(2):
        assert knock(tablet, getattr(services.pairing.codes, code)).status_code == 200
    assert is_let_in(tablet)
    assert not is_let_in(visitor(app))  # The same address, without the cookie.
    assert [device.kind for device in services.pairing.devices] == ["Android"]


def test_the_secret_is_hidden_from_scripts_and_never_stored(app, services):
    cookie = knock(visitor(app), services.pairing.codes.pin).headers["Set-Cookie"]
    assert {"HttpOnly", "SameSite=Lax"} <= set(cookie.split("; "))
    name, secret = cookie.partition(";")[0].split("=")
    assert secret not in (services.table.store.folder / PAIRING_FILE).read_text()
    thief = app.test_client(use_cookies=False)
    for value, status in ((secret, 200), (services.pairing.devices[0].id, 401)):
        stolen = {"REMOTE_ADDR": "203.0.113.8", "HTTP_COOKIE": f"{name}={value}"}
        assert thief.get("/api/table", environ_overrides=stolen).status_code == status


def test_each_visit_renews_the_cookie(app, services):
    assert "Max-Age" in joined(app, services).get("/").headers["Set-Cookie"]


def test_devices_and_codes_outlast_a_restart(tmp_path):
    secret = (before := Pairing(tmp_path)).admit("iPad", date.today())
    after = Pairing(tmp_path)
    assert after.codes == before.codes
    assert after.device_with(secret).kind == "iPad"


@pytest.mark.parametrize("text", ['{"codes": {"pin": "", "key": ""}}', '{"x":' + "[" * 20_000], ids=len)
def test_a_damaged_list_lets_nobody_in_and_says_so(text, tmp_path):
    secret = Pairing(tmp_path).admit("iPad", date.today())
    (tmp_path / PAIRING_FILE).write_text(text)
    with opened(tmp_path, {"none": None}) as services:
        assert services.pairing.device_with(secret) is None
        assert len(services.pairing.codes.pin) == 6
        assert "must join again" in services.notices.unread[0].id
    assert (tmp_path / "damaged-1" / PAIRING_FILE).exists()


def test_the_player_that_was_unused_longest_makes_room_and_never_a_keeper(tmp_path):
    pairing = Pairing(tmp_path)
    pairing.make_keeper(keepers := pairing.admit("", date(2020, 1, 1)))
    tablet, unused = pairing.admit("", date(2021, 1, 1)), pairing.admit("", date(2022, 1, 1))
    pairing.note_use(pairing.device_with(tablet), date.today())
    others = [pairing.admit("", date.today()) for _ in range(MOST_DEVICES - 2)]
    assert pairing.device_with(unused) is None
    assert all(map(pairing.device_with, [keepers, tablet, *others]))


@pytest.mark.parametrize("code", ["", "12345", "x" * 22, "åäöåäö"])
def test_other_codes_are_refused(code, app):
    assert knock(tablet := visitor(app), code).status_code == 403
    assert not is_let_in(tablet)


def test_wrong_pins_shut_the_door_for_all_addresses_but_not_for_the_qr_code(app, services, wrong_pin):
    assert [knock(visitor(app, n), wrong_pin).status_code for n in range(FREE_TRIES)] == [403] * FREE_TRIES
    refusal = knock(tablet := visitor(app, 99), services.pairing.codes.pin)
    assert (refusal.status_code, refusal.headers["Retry-After"]) == (429, str(FIRST_WAIT))
    assert not is_let_in(tablet)
    assert knock(tablet, services.pairing.codes.key).status_code == 200
    assert knock(tablet, wrong_pin).status_code == 429


def test_the_wait_doubles_up_to_a_limit_and_then_the_pin_works(app, services, clock, wrong_pin):
    tablet, waits = visitor(app), []
    while len(waits) < 7:
        if wait := int(knock(tablet, wrong_pin).headers.get("Retry-After", 0)):
            waits.append(wait)
            clock.seconds += wait
    assert waits == [30, 60, 120, 240, 480, LONGEST_WAIT, LONGEST_WAIT]
    assert knock(tablet, services.pairing.codes.pin).status_code == 200


def test_signing_out_ends_that_devices_stream_and_no_others(app, services, start):
    leaving, staying = joined(app, services), joined(app, services)
    with leaving.get("/api/events") as response:
        events = response.iter_encoded()
        assert next(events).startswith(b"data: ")
        services.pairing.sign_out(services.pairing.devices[0].id)
        start("pig")
        assert next(events, None) is None
    assert not is_let_in(leaving)
    assert is_let_in(staying)


@pytest.mark.parametrize("join", [joined, keeper])
def test_a_device_that_is_signed_out_cannot_come_back_with_what_it_knew(join, app, services):
    leaving, staying, pairing = join(app, services), keeper(app, services), services.pairing
    known = [pairing.codes.pin, pairing.codes.key, leaving.get("/phone/invitation").json["key"]]
    known += [pairing.keepers_key] if join is keeper else []
    oldest = re.findall('data-device="(.*?)"', staying.get("/devices").text)[-1]
    assert staying.post("/devices/sign-out", json={"id": oldest}).status_code == 200
    assert (is_let_in(leaving), is_let_in(staying)) == (False, True)
    assert {knock(visitor(app, kind=ByHttps), code).status_code for code in known} == {403}


def test_a_player_lets_a_phone_in_without_the_pin_and_takes_it_along_when_signed_out(app, services):
    tablet, other = joined(app, services), joined(app, services)
    invitation = tablet.get("/phone/invitation").json
    assert invitation["pin"] is None
    assert invitation["key"] != services.pairing.codes.key
    knock(phone := visitor(app, kind=ByHttps), invitation["key"])
    knock(its_guest := visitor(app), phone.get("/phone/invitation").json["key"])
    assert (is_let_in(phone), is_let_in(its_guest), phone.get("/devices").status_code) == (True, True, 403)
    services.pairing.sign_out(services.pairing.devices[0].id)
    assert list(map(is_let_in, [phone, its_guest, other])) == [False, False, True]


def test_new_codes_void_the_old_but_keep_the_devices(app, services):
    phone, old = keeper(app, services), [services.pairing.codes.key, services.pairing.keepers_key]
    phone.post("/devices/renew", json={})
    assert [knock(visitor(app, kind=ByHttps), key).status_code for key in old] == [403, 403]
    assert phone.get("/devices").status_code == 200


@pytest.mark.parametrize("path", ["/devices", "/devices/card"])
def test_a_keeper_is_shown_the_pin_and_the_code_but_the_card_makes_no_keeper(path, app, services):
    page = keeper(app, services).get(path).text
    assert services.pairing.codes.spaced_pin in page
    assert 'class="qr"' in page
    assert (services.pairing.keepers_key in page) == (path == "/devices")


def test_the_keepers_code_is_not_taken_in_clear(app, services):
    assert knock(tablet := visitor(app), services.pairing.keepers_key).status_code == 403
    assert not is_let_in(tablet)
    assert tablet.get("/keeper").location == "https://localhost:8443/keeper"


def test_a_player_becomes_a_keeper_and_stays_one_device(app, services):
    knock(phone := visitor(app, kind=ByHttps), services.pairing.codes.pin)
    assert phone.get("/devices").status_code == 403
    cookie = knock(phone, services.pairing.keepers_key).headers["Set-Cookie"]
    assert {"Secure", "HttpOnly"} <= set(cookie.split("; "))
    assert (phone.get("/devices").status_code, len(services.pairing.devices)) == (200, 1)


def test_the_qr_code_holds_the_address_and_the_key(services):
    dark = np.array(
        list(joining_code("http://dice.local:8000", services.pairing.codes.key).matrix_iter(scale=8))
    )
    text, *_ = cv2.QRCodeDetector().detectAndDecode(np.where(dark, 0, 255).astype(np.uint8))
    assert text == f"http://dice.local:8000/join#{services.pairing.codes.key}"


def test_the_card_tells_of_a_hotspot_only_if_there_is_one(client, monkeypatch):
    assert "10.42.0.1" not in client.get("/devices/card").text
    monkeypatch.setenv("DICE_COMPANION_HOTSPOT_NAME", "Dice Companion")
    monkeypatch.setenv("DICE_COMPANION_HOTSPOT_PASSWORD", "0123456789ab")
    assert all(part in client.get("/devices/card").text for part in ("10.42.0.1", "0123456789ab"))


@pytest.mark.parametrize(
    ("own", "hosts"),
    [("192.168.1.7", ["dice.local", "192.168.1.7", "10.42.0.1"]), ("10.42.0.1", ["dice.local", "10.42.0.1"])],
)
def test_the_card_has_one_code_for_each_address(client, services, monkeypatch, own, hosts):
    monkeypatch.setattr(addresses, "machine_name", lambda: "dice")
    monkeypatch.setattr(addresses, "_adapters", lambda: {"127.0.0.1": "lo", own: "wlan0"})
    monkeypatch.setenv("DICE_COMPANION_HOTSPOT_NAME", "Dice Companion")
    card = client.get("/devices/card").text
    for host in hosts:
        drawing = joining_code(f"http://{host}:8000", services.pairing.codes.key).svg_inline()
        assert card.count(re.search(' d="(.*?)"', drawing)[1]) == 1


def test_switching_off_makes_the_file_that_systemd_waits_for(client, tmp_path, monkeypatch):
    monkeypatch.setenv("DICE_COMPANION_POWER_SWITCH", str(switch := tmp_path / "switch-off"))
    assert 'id="switch-off"' in client.get("/devices").text
    assert not switch.exists()
    assert client.post("/devices/switch-off", json={}).status_code == 200
    assert switch.exists()


def test_a_laptop_is_never_switched_off(client):
    assert 'id="switch-off"' not in client.get("/devices").text
    assert client.post("/devices/switch-off", json={}).status_code == 422


def test_the_list_tells_who_is_here_and_when_the_others_were(app, services, clock):
    visit_on = joined_with_a_calendar(app, services)
    visit_on("2031-03-04")
    assert "In use now" in app.test_client().get("/devices").text
    clock.seconds += PRESENT_SECONDS
    page = app.test_client().get("/devices").text
    assert "In use now" not in page
    assert "Last used Mar 4, 2031" in page
    assert Pairing(services.table.store.folder).devices[0].last_used == date(2031, 3, 4)


def test_a_device_costs_the_card_one_write_a_day_and_gets_in_without_it(app, services, monkeypatch):
    def full(path, content):
        writes.append(path)
        raise OSError

    visit_on, writes = joined_with_a_calendar(app, services), []
    monkeypatch.setattr("companion.store.pairing.write_whole", full)
    for day in ["2031-03-04"] * 3 + ["2031-03-05"] * 3 + ["no date"]:
        assert visit_on(day).status_code == 200
    assert len(writes) == 3


@pytest.mark.parametrize(
    ("typed", "status", "name"),
    [(" \u202eTV ", 200, "TV"), ("", 200, ""), ("x" * 25, 422, "Old"), ("a\nb", 422, "Old")],
)
def test_a_device_is_named(typed, status, name, app, services):
    tablet, [device] = keeper(app, services), services.pairing.devices
    services.pairing.rename(device.id, "Old")
    assert tablet.post("/devices/name", json={"id": device.id, "name": typed}).status_code == status
    assert Pairing(services.table.store.folder).devices[0].name == name


def test_the_first_releases_list_still_opens(tmp_path):
    device = {"id": hashlib.sha256(b"secret").hexdigest(), "kind": "iPad", "joined": "2026-01-02"}
    saved = {"codes": {"pin": "123456", "key": "k" * 22}, "devices": [device]}
    (tmp_path / PAIRING_FILE).write_text(json.dumps(saved))
    with opened(tmp_path, {"none": None}) as services:
        assert services.pairing.device_with("secret") == Device(device["id"], "iPad", date(2026, 1, 2))
        assert (services.pairing.codes.pin, services.pairing.keepers_key) == (
            "123456",
            Pairing(tmp_path).keepers_key,
        )
        page = create_app(services).test_client().get("/devices").text
    assert "Joined Jan 2, 2026" in page
    assert "Last used" not in page
