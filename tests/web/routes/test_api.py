import json
import weakref

import pytest

from tests.correcting import correction

LCR = {"game": "lcr", "players": ["Ann", "Bo", "Cy"]}


def move(client, text, version=None):
    version = client.get("/api/table").json["version"] if version is None else version
    return client.post("/api/moves", json={"move": text, "version": version})


def test_an_empty_table_has_no_game_and_takes_no_move(client):
    table = client.get("/api/table").json
    assert (table["game"], table["players"], table["prompt"]) == (None, [], None)
    assert move(client, "roll 1").json == {"error": "No game is on."}


def test_a_move_returns_the_table_with_its_events(client):
    client.post("/api/games", json=LCR | {"options": {"chips": 4}})
    table = move(client, "Roll 4, 5, 1").json
    assert table == client.get("/api/table").json
    assert (table["turn"], table["dice"], table["pot"]) == ("Bo", 3, 1)
    assert table["scores"] == {"Ann": 2, "Bo": 5, "Cy": 4}
    assert [event["sentence"] for event in table["events"]] == [
        "Ann gives 1 chip to Bo",
        "Ann puts 1 chip in the pot",
    ]


def test_stale_requests_are_conflicts(client):
    old = client.post("/api/games", json=LCR).json["version"]
    table = move(client, "roll 1 1 1").json
    answers = [
        move(client, "roll 1 1 1", old),
        move(client, "nonsense", old),
        client.post("/api/undo", json={"version": old}),
        client.post("/api/games", json=LCR | {"version": old}),
    ]
    assert [(answer.status_code, list(answer.json)) for answer in answers] == [(409, ["error"])] * 4
    assert client.get("/api/table").json == table


def test_an_illegal_move_says_what_would_be_legal(client):
    table = client.post("/api/games", json=LCR).json
    answer = move(client, "roll 4 5")
    assert (answer.status_code, answer.json["error"]) == (422, "That is 2 dice. Ann may roll 3 dice.")
    assert client.get("/api/table").json == table


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        ({"players": ["Ann", "Bo"]}, "Two can play Pig"),
        ({"players": ["Ann", "ANN", "Bo"]}, "Two players are called"),
        ({"game": "yatzi"}, "Did you mean “yatzy”"),
        ({"options": {"chips": 9}}, "from 3 to 5"),
    ],
)
def test_a_bad_set_up_is_refused_with_its_cause(client, wrong, cause):
    answer = client.post("/api/games", json=LCR | wrong)
    assert answer.status_code == 422
    assert cause in answer.json["error"]


@pytest.mark.parametrize("path", ["/api/games", "/api/moves", "/api/undo"])
def test_an_unknown_field_is_refused_by_name(path, client, services, start):
    start("lcr", "roll 1 1 1")
    version = services.table.version
    fields = {"/api/games": LCR, "/api/moves": {"move": "roll 1 1 1"}}.get(path, {})
    answer = client.post(path, json={**fields, "version": version, "teams": 2})
    assert (answer.status_code, services.table.version) == (400, version)
    assert "teams" in answer.json["error"]


def test_undo_takes_back_the_last_move(client):
    opening = client.post("/api/games", json=LCR).json
    after = move(client, "roll 5 5 5").json
    undone = client.post("/api/undo", json={"version": after["version"]}).json
    assert (undone["scores"], undone["turn"]) == (opening["scores"], "Ann")
    assert undone["version"] > after["version"]


def test_undo_takes_back_the_last_move_and_leaves_a_correction(client, services, start):
    start("lcr", "roll 4 1 1", "roll 5 1 1")
    version = services.table.correct(correction(services.table, 1, "roll 6 1 1")).version
    assert client.post("/api/undo", json={"version": version}).json["scores"] == {"Ann": 2, "Bo": 3, "Cy": 4}


def test_the_stream_sends_the_table_at_once_and_after_each_change(client, start, play):
    start("lcr")
    with client.get("/api/events") as stream:
        tables = (json.loads(event[6:]) for event in stream.response if event.startswith(b"data: "))
        assert stream.mimetype == "text/event-stream"
        assert next(tables)["pot"] == 0
        play("roll 5 5 1")
        assert next(tables)["pot"] == 2


def test_undoing_in_a_long_game_keeps_no_more_memory(client, services, monkeypatch):
    monkeypatch.setattr("companion.web.routes.stream.MOST_RECENT_MOVES", 500)
    number, _ = services.shelf.add(b"game pig\nplayers Ann, Bo\n" + b"roll 1\n" * 500)
    services.shelf.resume(number)
    matches = []
    for _ in range(10):
        client.post("/api/undo", json={"version": services.table.version})
        matches.append(weakref.ref(services.table.match))
    services.camera_loop.croupier.look_away()  # It catches up with the table, as it would in a moment.
    assert not any(match() for match in matches[:5])
