"""Robots and the coach, with their thread and their processes."""

import time

import pytest

from companion.table.advice import robots

PATIENCE = 180  # Seconds. Beside other tests, a process of the lowest priority gets little time.
PIG = {"game": "pig", "players": ["Ann", "Robo"], "options": {"goal": 12}}


@pytest.fixture(autouse=True)
def _no_pace(monkeypatch):
    monkeypatch.setattr(robots, "PACE_SECONDS", 0)


def eventually(look):
    deadline = time.monotonic() + PATIENCE
    while not (found := look()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


def thought_through(client, path, version):
    def answer():
        said = client.post(path, json={"version": version}).json
        return None if said.get("thinking") else said

    return eventually(answer)


def test_robots_alone_play_to_the_end_but_not_during_a_pause(client, services, monkeypatch):
    monkeypatch.setattr(robots, "PACE_SECONDS", 60)
    game = {"game": "lcr", "players": ["A", "B", "C"], "robots": dict.fromkeys("ABC", "best")}
    assert client.post("/api/games", json=game).json["robots"] == game["robots"]
    services.table.pause(True)
    monkeypatch.setattr(robots, "PACE_SECONDS", 0)
    services.table.pause(True)
    time.sleep(0.2)
    assert not services.table.match.moves
    services.table.pause(False)
    eventually(lambda: client.get("/api/table").json["over"])
    assert {move.source for move in services.table.match.moves} == {"robot"}
    assert services.coach._quick._pool is None


def test_a_game_with_a_robot_has_hints_and_a_review(client, services, play):
    table = client.post("/api/games", json={**PIG, "robots": {"Robo": "best"}}).json
    assert "without the coach" in client.post("/page/hint", json=table).json["error"]
    client.post("/page/company", json={"game": table["number"], "coached": ["Ann"]})
    play("roll 2")
    hint = thought_through(client, "/page/hint", services.table.version)
    assert (hint["move"], hint["headline"]) == ("roll", "Throw")
    assert "Next best: Stop, which costs" in hint["why"]
    assert len(list((services.table.store.folder / "solved").iterdir())) == 1
    play("stop")
    while not (
        table := eventually(lambda: not services.table.now.awaits_a_robot and services.table.match)
    ).outcome:
        play("roll 6")
    ann, robo = thought_through(client, "/page/review", services.table.version)["players"]
    assert ann["skill"] < 0
    assert "“Stop” cost" in ann["slips"][0]["text"]
    assert not robo["slips"]


@pytest.mark.parametrize(
    ("game", "cause"),
    [
        ({"robots": {"Bob": "easy"}}, "“Bob” is not among the players"),
        ({"robots": {"Robo": "clever"}}, "“clever” is no robot’s level"),
        ({"robots": {"Robo": "easy"}, "coached": ["Robo"]}, "needs no coach"),
        ({"game": "just-the-dice", "options": {}, "robots": {"Ann": "easy", "Robo": "easy"}}, "no end"),
    ],
)
def test_wrong_robots_start_no_game(client, game, cause):
    answer = client.post("/api/games", json=PIG | game)
    assert answer.status_code == 422
    assert cause in answer.json["error"]
    assert client.get("/api/table").json["game"] is None
