from base64 import b64encode

from companion.games import find_game

WON = ("roll 6", "roll 5")


def upload(client, data):
    return client.post("/history/import", json={"name": "evening.txt", "content": b64encode(data).decode()})


def test_wins_and_faces_leave_out_simulated_games(services, start, play):
    start("pig", *WON, goal=10)
    services.table.start(find_game("pig").set_up(["Bo", "Ann"], {"goal": 10}), simulated=True)
    play(*WON)
    start("lcr", "roll L C .", "roll 6 6 1")

    assert services.table.store.totals() == {
        ("won", "Ann"): 1,
        **{("played", name): 1 for name in ("Ann", "Bo", "Cy")},
        ("face", "1"): 1,
        ("face", "5"): 1,
        ("face", "6"): 3,
    }


def test_older_games_are_on_further_pages(client, start):
    start("pig", *WON, goal=10)
    for _ in range(20):
        start("lcr")
    assert "Ann won" not in client.get("/history").text
    assert "?before=2" in client.get("/history").text
    assert "Ann won: first to 10" in client.get("/history?before=2").text


def test_a_download_imports_as_the_same_game(client, services, start):
    start("lcr", "roll 4 5 6", "join <b>Åsa</b>", "leave 2", players=["Bjørn Erik", "game", "1"], chips=5)
    transcript = client.get("/history/1/transcript").text

    number = upload(client, transcript.encode("utf-16")).json["number"]

    assert services.table.store.game(number).state == services.table.match.state()
    assert services.table.match.number == 1
    assert "<b>Åsa" not in client.get("/history").text + client.get(f"/history/{number}").text


def test_a_simulated_game_is_still_simulated_when_imported(client, services):
    services.table.start(find_game("pig").set_up(["Ann", "Bo"]), simulated=True)
    number = upload(client, client.get("/history/1/transcript").data).json["number"]
    assert services.table.store.game(number).simulated


def test_a_bad_transcript_is_refused_with_file_line_and_cause(client, services):
    answer = upload(client, b"game pig\nplayers Ann, Bo\nroll 7\n")
    assert answer.status_code == 422
    assert answer.json["error"].startswith("evening.txt, line 3: No die in this game shows “7”.")
    assert services.table.store.games() == {}
