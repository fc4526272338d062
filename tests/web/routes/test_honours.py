"""What a win means, and what History makes of it."""

import pytest

from companion.games import find_game
from companion.table.game.company import company_for


@pytest.fixture
def luck(start, services):
    """Plays a game in which each player gains 10 for each low throw of two, and loses 10 for the others."""

    def luck(ann, bo):
        throws = [f"roll {'1 1 1' if low > n else '6 6 6'}" for n in range(2) for low in (ann, bo)]
        start("luck", *throws, players=["Ann", "Bo"], rounds=2)
        return services.table.match.number

    return luck


def test_a_record_and_a_personal_best_must_beat_an_earlier_score(client, luck):
    def feats(number):
        return [feat["text"] for feat in client.get(f"/history/{number}/honours").json["feats"]]

    assert feats(luck(1, 0)) == []
    assert feats(luck(2, 1)) == ["A new record for Ann: 20 points", "A personal best for Bo: 0 points"]
    assert feats(luck(2, 1)) == []


def test_a_win_comes_with_the_evenings_standings(client, luck):
    luck(2, 0)
    tonight = client.get(f"/history/{luck(2, 1)}/honours").json["tonight"]
    assert [(each["name"], each["won"]) for each in tonight] == [("Ann", 2), ("Bo", 0)]


def test_a_game_with_no_moves_leaves_no_trace(client, services, start):
    start("pig", players=["Oops", "Typo"])
    assert "Oops" not in client.get("/history").text
    assert client.get("/page/library").json["recent"] == []
    services.table.end(services.table.version)
    start("lcr", "roll 1 1 1")
    assert [game.game for _, game in services.table.store.every_game()] == ["lcr"]


def test_a_game_whose_moves_were_undone_is_kept_for_redo(services, start):
    start("pig", "roll 4")
    services.table.undo(services.table.version)
    start("lcr")
    services.shelf.resume(1)
    assert services.table.redo(services.table.version).match.moves[0].text == "roll 4"


def test_tonight_crowns_nobody_when_a_robot_has_won_and_history_marks_the_robot(client, services, play):
    setup = find_game("luck").set_up(["Ann", "Bip"], {"rounds": 1})
    services.table.start(setup, company=company_for(setup, {"Bip": "easy"}, real_dice=True))
    play("roll 6 6 6", "roll 1 1 1")
    page = client.get("/history").text
    assert "Bip won" in page
    assert "0 wins" in page
    assert 'class="leader"' not in page
    assert page.count('aria-label="Robot"') == 1


def test_a_screen_that_was_away_is_told_of_the_win_and_the_rematch(client, start, play):
    start("lcr", "roll 5 5 5")
    seen = client.get("/api/table").json
    play("roll 5 5 5")
    start("lcr")
    missed = client.post(
        "/page/missed", json={"version": seen["version"], "game": seen["number"], "state": seen}
    )
    assert missed.json["games"] == ["Left Center Right: Cy won", "Now on the table: Left Center Right"]
