"""The keys of programs on other machines."""

from datetime import date

import pytest

from companion.store.pairing import MOST_PROGRAMS, Pairing
from companion.web.app import create_app
from tests.web.access.test_devices import joined, keeper, visitor
from tests.web.access.test_guard import PIG, every_route
from tests.web.routes.test_copies import members


@pytest.fixture
def app(services):
    return create_app(services, tls_port=8443)


def program(app, key):
    (client := visitor(app, 9)).environ_base["HTTP_AUTHORIZATION"] = f"Bearer {key}"
    return client


def new_key(client, plays=False):
    return client.post("/connections/keys", json={"name": "Lamp", "plays": plays}).json["key"]


@pytest.mark.parametrize("plays", [False, True])
def test_a_key_opens_what_it_was_made_for_and_nothing_else(plays, app, client):
    other, let_through = program(app, new_key(client, plays)), set()
    for _, method, path in every_route(app):
        if method in ("GET", "POST") and not path.startswith(("/static", "/join", "/keeper")):
            with other.open(path, "https://localhost", method=method, json={}) as response:
                if response.status_code != 403:
                    let_through.add(path)
    watching = {"/api/table", "/api/events", "/overlay", "/overlay/events"}
    playing = {"/api/games", "/api/moves", "/api/undo", "/api/frames"}
    assert let_through == (watching | playing if plays else watching)
    assert other.post("/api/games", json=PIG).status_code == (200 if plays else 403)


def test_a_withdrawn_key_loses_its_stream_at_once(app, client, services):
    kept, other = program(app, new_key(client)), program(app, new_key(client))
    with other.get("/api/events") as stream:
        assert next(events := stream.iter_encoded()).startswith(b"data: ")
        services.pairing.withdraw_key(services.pairing.programs[1].id)
        services.updates.announce()
        assert list(events) == []
    refused = other.get("/api/table")
    assert (refused.status_code, "not in use" in refused.json["error"]) == (401, True)
    assert kept.get("/api/table").status_code == 200


def test_only_the_overlay_takes_a_key_in_its_address(app, client):
    key, other = new_key(client), visitor(app)
    statuses = [other.get(f"{path}?key={key}").status_code for path in ("/overlay", "/api/table", "/")]
    assert statuses == [200, 401, 401]
    refused = other.get("/overlay?key=old", headers={"Accept": "text/html"})
    assert (refused.status_code, 'id="pin"' in refused.text) == (401, False)


def test_a_key_outlasts_a_restart_and_a_new_pin_but_is_nowhere_to_be_read(client, services):
    key, folder = new_key(client), services.table.store.folder
    services.pairing.renew_codes()
    assert Pairing(folder).program_with(key).name == "Lamp"
    places = [client.get("/connections").data, *members(client.get("/copy/download").data).values()]
    assert not any(key.encode() in each for each in (*places, (folder / "pairing.json").read_bytes()))


def test_a_keeper_who_is_signed_out_keeps_no_key(app, client, services):
    ours, theirs = new_key(client), new_key(keeper(app, services), plays=True)
    assert joined(app, services).post("/connections/keys", json={"name": "Mine"}).status_code == 403
    services.pairing.sign_out(services.pairing.devices[0].id)
    assert [program(app, key).get("/api/table").status_code for key in (ours, theirs)] == [200, 401]


def test_a_key_needs_a_name_and_room(client, services):
    assert client.post("/connections/keys", json={"name": " "}).status_code == 422
    for _ in range(MOST_PROGRAMS):
        services.pairing.make_key("Lamp", False, date.today())
    assert "Withdraw one first" in client.post("/connections/keys", json={"name": "More"}).json["error"]
