import json
import re
from datetime import date

import pytest

from companion.referee.transcripts import LARGEST_TRANSCRIPT
from companion.web.access import addresses
from companion.web.access.admission import COOKIE, KEEPERS_COOKIE
from companion.web.access.guard import LARGEST_BODY
from companion.web.app import create_app

PIG = {"game": "pig", "players": ["Ann", "Bo"]}
STRANGER = {"REMOTE_ADDR": "203.0.113.7"}


def every_route(app):
    for rule in app.url_map.iter_rules():
        for method in rule.methods:
            yield rule.endpoint, method, re.sub("<.*?>", "1", rule.rule)


def test_every_route_refuses_a_device_that_has_not_joined(services, start):
    start("pig", "roll 4")
    app, version, let_through = create_app(services), services.table.version, set()
    for _, method, path in every_route(app):
        response = app.test_client().open(
            path, method=method, json={"version": version}, environ_base=STRANGER
        )
        if response.status_code != 401:
            let_through.add(f"{method} {path}")
    static = {f"{method} /static/1" for method in ("GET", "HEAD", "OPTIONS")}
    keepers_door = {f"{method} /keeper" for method in ("GET", "HEAD", "OPTIONS")}
    assert let_through == {*static, *keepers_door, "POST /join", "OPTIONS /join"}
    assert services.table.version == version


def test_a_stranger_is_shown_the_pin_pad_and_nothing_of_the_table(services, start):
    start("pig", players=["Secret", "Bo"])
    app = create_app(services)
    for endpoint, method, path in every_route(app):
        if method == "GET" and endpoint != "static" and not path.startswith(("/api/", "/keeper")):
            page = app.test_client().get(path, headers={"Accept": "text/html"}, environ_base=STRANGER).text
            assert 'id="pin"' in page
            assert not any(secret in page for secret in ("Secret", services.pairing.codes.key, "<svg"))


@pytest.mark.parametrize("header", ["X-Forwarded-For", "X-Real-IP", "Forwarded", "Remote-Addr"])
def test_no_header_makes_a_stranger_this_machine(header, client):
    claim = "for=127.0.0.1" if header == "Forwarded" else "127.0.0.1"
    assert client.get("/api/table", headers={header: claim}, environ_base=STRANGER).status_code == 401


@pytest.mark.parametrize(
    "header", ["X-Forwarded-For", "X-Forwarded-Proto", "X-Real-IP", "Forwarded", "Via", "CF-Connecting-IP"]
)
def test_a_request_through_a_proxy_on_this_machine_is_a_strangers(header, client):
    assert client.get("/api/table", headers={header: "127.0.0.1"}).status_code == 401


FOR_KEEPERS = (
    "/connections",
    *("/devices", "/copy", "/calibration", "/teaching", "/workshop", "/page/footage", "/page/camera/picture"),
    *(
        "/history/import",
        "/history/marks",
        "/history/erase-deleted",
        "/history/rename",
        "/history/undo-merge",
    ),
)


@pytest.mark.parametrize(
    ("scheme", "has_the_keepers_cookie", "refusals"),
    [("http", False, {302, 403}), ("http", True, {302, 403}), ("https", False, {403})],
)
def test_only_a_keeper_by_https_gets_past_playing(scheme, has_the_keepers_cookie, refusals, services):
    app, secret = create_app(services, tls_port=8443), services.pairing.admit("", date.today())
    keepers = services.pairing.make_keeper(secret)
    cookies = f"{COOKIE}={secret}; {KEEPERS_COOKIE}={keepers if has_the_keepers_cookie else ''}"
    for _, method, path in every_route(app):
        if method in ("GET", "POST") and path not in ("/keeper", "/join", "/api/frames"):
            with app.test_client(use_cookies=False).open(
                path,
                f"{scheme}://localhost",
                method=method,
                json={},
                headers={"Cookie": cookies},
                environ_base=STRANGER,
            ) as response:
                assert (response.status_code in refusals) == path.startswith(FOR_KEEPERS), path


@pytest.mark.parametrize(
    ("address", "status"),
    [
        ("127.0.0.1", 200),
        ("::1", 200),
        ("::ffff:127.0.0.1", 200),
        ("192.0.2.5", 200),
        ("192.0.2.6", 401),
        ("", 401),
    ],
)
def test_only_the_machine_itself_needs_no_pairing(address, status, client, monkeypatch):
    monkeypatch.setattr(addresses, "_adapters", lambda: {"192.0.2.5": "wlan0"})
    assert client.get("/api/table", environ_base={"REMOTE_ADDR": address}).status_code == status


@pytest.mark.parametrize("host", ["localhost:8000", "192.168.1.9:8000", "[::1]:8000", "RaspberryPi.local."])
def test_known_hosts_are_served(host, client):
    assert client.get("/api/table", headers={"Host": host}).status_code == 200


@pytest.mark.parametrize(
    "host", ["evil.example", "localhost.example", "127.0.0.1.example", "pi.local.example", "["]
)
def test_other_hosts_are_refused_whatever_is_forwarded(host, client):
    headers = {"Host": host, "X-Forwarded-Host": "localhost"}
    client = client.application.test_client(use_cookies=False)  # An old Werkzeug's jar chokes on "[".
    assert client.get("/api/table", headers=headers).status_code == 403


@pytest.mark.parametrize(
    "origin", ["http://evil.example", "null", "http://localhost:81", "https://localhost", ""]
)
def test_foreign_origins_are_refused(origin, client, services):
    assert client.post("/api/games", json=PIG, headers={"Origin": origin}).status_code == 403
    assert services.table.match is None


def test_our_own_origin_is_served(client):
    assert client.post("/api/games", json=PIG, headers={"Origin": "http://localhost"}).status_code == 200


def test_a_form_cannot_post(client):
    assert client.post("/api/games", data=json.dumps(PIG), content_type="text/plain").status_code == 415


@pytest.mark.parametrize("path", ["/", "/api/table", "/nowhere", "/static/icon.svg"])
def test_every_answer_has_a_strict_policy(path, client):
    with client.get(path) as response:
        policy = response.headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "frame-ancestors 'none'" in policy
    assert not re.search(r"unsafe|\*|http", policy)


@pytest.mark.parametrize(
    ("path", "size", "status"),
    [
        ("/api/moves", LARGEST_BODY, 400),
        ("/api/moves", LARGEST_BODY + 1, 413),
        ("/history/import", LARGEST_TRANSCRIPT * 4 // 3, 400),
        ("/history/import", LARGEST_TRANSCRIPT * 2, 413),
    ],
)
def test_bodies_have_a_limit(path, size, status, client):
    assert client.post(path, data=b" " * size, content_type="application/json").status_code == status


@pytest.mark.parametrize(
    "move", [rb'"roll \ud800"', b'"roll \xed\xa0\x80"', b"[" * 7000, b"1e999", b"9" * 5000]
)
def test_json_that_python_would_choke_on_is_refused(move, client, start):
    start("pig")
    response = client.post(
        "/api/moves",
        data=b'{"version": 1, "x": %s, "move": %s}' % (move, move),
        content_type="application/json",
    )
    assert response.status_code == 400
    assert "cannot be read" in response.json["error"]
