"""Robots and the coach, with their thread and their processes."""

import os
import time
from random import Random

import pytest

from companion.games import find_game
from companion.referee.moves import Roll
from companion.robots.advice import Measure
from companion.robots.review import Account, Review
from companion.table.advice import robots
from companion.table.game import live
from companion.web.views.coach import review_view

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
    assert "without the coach" in client.post("/page/hint", json={"version": table["version"]}).json["error"]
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


FORCED = {"game": "yatzy", "players": ["Ann"], "coached": ["Ann"], "options": {"order": "forced"}}


def test_a_hint_says_strike_out_of_a_box_that_gives_nothing(client, services, play):
    client.post("/api/games", json=FORCED)
    play("roll 2 2 3 4 6", *["keep", "roll 2 2 3 4 6"] * 2)
    assert thought_through(client, "/page/hint", services.table.version)["headline"] == "Strike out Ones"


def test_of_a_turn_that_is_typed_as_its_final_hand_only_the_box_is_judged(client, services, play):
    def hint():
        return thought_through(client, "/page/hint", services.table.version)

    client.post("/api/games", json=FORCED)
    first, *others = find_game("yatzy").board.boxes
    play("roll 1 1 3 4 6")
    assert hint()["headline"] == "If you have a throw left: Keep 1 1"
    assert hint()["otherwise"] == "If this is your final hand: Pick Ones"
    play(f"pick {first}", "roll 1 2 2 4 6")
    assert (hint()["move"], hint()["headline"]) == ("pick twos", "If this is your final hand: Pick Twos")
    play("keep 2 2", "roll 2 5 6")
    assert hint()["headline"] == "Keep 2 2 2"
    play("keep 2 2 2", "roll 1 1", f"pick {others[0]}")
    for box in others[1:]:
        play("roll 1 2 2 4 6", f"pick {box}")
    review = thought_through(client, "/page/review", services.table.version)
    assert [(ann["skill"], ann["summary"]) for ann in review["players"]] == [
        (0, "Best move in 2 of 2 choices")
    ]
    assert "only its box is judged" in review["key"]


def test_a_sheet_with_nothing_to_judge_has_its_luck_in_points(client, services, play):
    client.post("/api/games", json=FORCED)
    for box in find_game("yatzy").board.boxes:
        play("roll 6 6 6 6 6", f"pick {box}")
    review = thought_through(client, "/page/review", services.table.version)
    [ann] = review["players"]
    assert "the usual 123 points. Where only the final hand" in review["key"]
    assert (ann["skill"], ann["luck"]) == (None, services.table.match.state()["scores"]["Ann"] - 123)


def test_the_usual_score_luck_and_skill_add_up_to_the_score():
    rng = Random(1)
    for score in range(150, 250):
        par, lost = rng.uniform(240, 250), rng.uniform(0, 40)
        account = Account(score + lost - par, lost, choices=1, best_choices=0, slips=[])
        review = Review(Measure.FINAL_SCORE, par, True, {"Ann": account}, has_final_hands=False)
        [ann] = review_view(review, None, str)["players"]
        assert round(par) + ann["luck"] + ann["skill"] == score


def test_a_killed_solver_is_not_blamed_on_the_disk_and_can_be_tried_again(client, services, monkeypatch):
    def refusal():
        return client.post("/page/hint", json={"version": services.table.version}).json.get("error")

    worker = services.coach._solver._worker
    with monkeypatch.context() as patch:
        patch.setattr(worker, "submit", lambda *_, submit=worker.submit: submit(os._exit, 9))
        client.post("/api/games", json={**PIG, "coached": ["Ann"]})
        assert "lack of memory" in eventually(refusal)
    assert thought_through(client, "/page/hint", services.table.version)["move"] == "roll"


def test_all_work_stops_when_its_game_leaves_the_table(client, services):
    client.post("/api/games", json={"game": "maxi-yatzy", "players": ["Ann"], "coached": ["Ann"]})
    solving = eventually(lambda: services.coach._solver._job)
    others = [
        worker.submit(time.sleep, 10 * PATIENCE)
        for worker in (services.coach._quick, services.chances._worker)
    ]
    client.post("/api/games", json=PIG)
    assert all(job.exception(PATIENCE) for job in (solving, *others))


def test_a_review_is_given_up_when_its_game_changes(client, services, start, play):
    start("lcr", "roll 5 5 5", "roll 5 5 5")
    in_its_way = services.coach._slow_worker.submit(time.sleep, 10 * PATIENCE)
    assert client.post("/page/review", json={"version": services.table.version}).json == {"thinking": True}
    services.table.undo(services.table.version)
    play("roll 5 5 5")
    assert in_its_way.exception(PATIENCE)
    assert thought_through(client, "/page/review", services.table.version)["players"]


def test_robots_do_not_play_on_for_ever(client, services, monkeypatch):
    monkeypatch.setattr(live, "MOST_MOVES", 3)
    client.post("/api/games", json={**PIG, "options": {}, "robots": dict.fromkeys(PIG["players"], "easy")})
    assert "at most {most} moves" in eventually(lambda: services.notices.unread)[0].id
    assert len(services.table.match.moves) == 3


def test_a_robot_throws_letters_where_people_do(client, services):
    game = {"game": "lcr", "players": ["Ann", "Robo", "Cy"], "robots": {"Robo": "easy"}}
    version = client.post("/api/games", json=game).json["version"]
    services.table.play(Roll((".", ".", ".")), version)
    throw = eventually(lambda: services.table.match.calls[1:])[0].move
    assert {*throw.faces} <= {*"LCR."}
