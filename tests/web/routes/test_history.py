import re
import tracemalloc
from base64 import b64encode

import pytest
from msgspec.structs import replace

from companion.games import find_game
from companion.referee.notation import parse_move
from companion.store.records import Source
from companion.table.history.transcripts import imported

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


def test_a_typed_hand_that_may_be_the_final_one_is_not_tested_for_fairness(services, start, play):
    start("yatzy", "roll 6 6 6 6 6", "pick yatzy", "roll 5 5 5 5 1", "keep 5 5 5 5", "roll 2", "pick fives")
    services.table.play(parse_move("roll 3 3 3 3 3"), services.table.version, Source.CAMERA)
    assert services.table.store.totals() == {("face", "2"): 1, ("face", "3"): 5}
    start("pig")
    assert services.table.store.totals() == {("face", "2"): 1, ("face", "3"): 5}


@pytest.mark.parametrize("path", ["/history", "/history/records"])
def test_a_score_below_zero_has_a_minus_sign(client, start, path):
    start("luck", "roll 6 6 6", "roll 6 6 6", players=["Ann", "Bo"], rounds=1)
    page = client.get(path).text
    assert "\N{MINUS SIGN}10" in page
    assert not re.search(r"[> ]-10\b", page)


def test_older_games_are_on_further_pages(client, start):
    start("pig", *WON, goal=10)
    for _ in range(20):
        start("lcr", "roll 1 1 1")
    assert "Ann won" not in client.get("/history").text
    assert "?before=2" in client.get("/history").text
    assert "Ann won: first to 10" in client.get("/history?before=2").text


def test_a_download_imports_as_the_same_game(client, services, start, play):
    start("lcr", "roll 4 5 6", "join <b>Åsa</b>", "leave 2", players=["Bjørn Erik", "game", "1"], chips=5)
    transcript = client.get("/history/1/transcript").text
    play("join Di")

    number = upload(client, transcript.encode("utf-16")).json["number"]

    assert services.table.store.game(number).state == services.table.match.moves[-2].state
    assert services.table.match.number == 1
    assert "<b>Åsa" not in client.get("/history").text + client.get(f"/history/{number}").text


def test_a_simulated_game_is_still_simulated_when_imported(client, services):
    services.table.start(find_game("pig").set_up(["Ann", "Bo"]), simulated=True)
    transcript = client.get("/history/1/transcript").data
    assert imported(transcript)[0].simulated
    assert imported(b"# From the laptop\n" + transcript)[0].simulated


def test_a_bad_transcript_is_refused_with_file_line_and_cause(client, services):
    answer = upload(client, b"game pig\nplayers Ann, Bo\nroll 7\n")
    assert answer.status_code == 422
    assert answer.json["error"].startswith("evening.txt, line 3: No die in this game shows “7”.")
    assert services.table.store.games() == {}


@pytest.mark.parametrize(
    "saved_as",
    [str.encode, lambda text: text.replace("\n", "\r\n").upper().encode("utf-16")],
    ids=["as it was", "in capitals on Windows"],
)
def test_a_transcript_keeps_its_date_and_its_early_end(saved_as, client, services, start):
    start("pig", "roll 4")
    record = replace(services.table.end(services.table.version).match.record, date="2019-12-24")
    number = services.table.store.add_to_history(record, services.table.match.moves)
    transcript = client.get(f"/history/{number}/transcript").text
    assert transcript.startswith("# date 2019-12-24\n# ended early\ngame pig\n")

    game, _ = imported(saved_as(transcript))

    assert (game.date, game.ended_early) == ("2019-12-24", True)


def test_comments_that_only_look_like_ours_change_nothing():
    game, _ = imported(b"# date night!\ngame pig # ended early\nplayers Ann, Bo\n# simulated?\nroll 4")
    assert (game.ended_early, game.simulated) == (False, False)


@pytest.mark.parametrize(
    ("typed", "day"),
    [
        *(
            (typed, "2026-12-24")
            for typed in ["24.12.2026", "24/12/26", "12/24/2026", "2026/12/24", "20261224"]
        ),
        *((typed, "2026-12-24") for typed in ["24. desember 2026", "Dec 24th, 2026", "2026-12-24T19:30"]),
        *((typed, "2026-01-05") for typed in ["2026-1-5", "5 januari 2026", "2026–01–05 (a Monday)"]),
        ("5.5.2026", "2026-05-05"),
    ],
)
def test_a_date_is_read_as_people_write_it(typed, day):
    assert imported(f"# Date: {typed}\ngame pig\nplayers Ann, Bo\n".encode())[0].date == day


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("2026-02-30", "is no date."),
        ("24.13.2026", "is no date."),
        ("5.1.2026", "may be 2026-01-05 or 2026-05-01."),
    ],
)
def test_a_date_that_never_was_or_may_be_two_is_refused_by_line(typed, cause, client):
    answer = upload(client, f"game pig\n# date {typed}\nplayers Ann, Bo\n".encode())
    assert answer.json["error"].startswith(f"evening.txt, line 2: “{typed}” {cause}")


@pytest.mark.parametrize(
    ("change", "is_the_same"),
    [
        (("", ""), True),
        (("Ann", "ann"), True),
        ((r"# date .*\n", ""), True),
        ((r"# date .*", "# date 2019-12-24"), False),
        (("roll 6\nroll 5", "roll 5\nroll 6"), False),
        (("Cy", "Di"), False),
        (("goal 10", "goal 11"), False),
    ],
)
def test_a_game_that_is_already_there_is_not_imported_again(change, is_the_same, client, services, start):
    start("pig", *WON, goal=10)
    answer = upload(client, re.sub(*change, client.get("/history/1/transcript").text).encode()).json
    assert (answer["already_there"], answer["number"]) == (is_the_same, 1 if is_the_same else 2)
    assert services.table.store.totals()["played", "Bo"] == (1 if is_the_same else 2)


def test_a_long_game_is_imported_opened_and_exported_in_little_memory(client):
    transcript = b"game pig\nplayers Ann, Bo\n" + b"roll 1\n" * 5000
    client.get(f"/history/{upload(client, transcript[:32]).json['number']}")  # Compiles the templates.
    tracemalloc.start()
    try:
        number = upload(client, transcript).json["number"]
        assert client.get(f"/history/{number}").status_code == 200
        assert client.get(f"/history/{number}/transcript").text.count("roll 1") == 5000
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 5_000_000


def test_a_merge_is_asked_about_and_a_clash_names_the_game(client, services, start):
    start("pig", *WON, goal=10, players=["Ann", "Bo"])
    start("pig", *WON, goal=10, players=["Anne", "Bo"])

    def rename(old, new, **more):
        return client.post("/history/rename", json={"old": old, "new": new, **more}).json

    assert "already a player" in rename("Anne", "ann")["question"]
    assert services.table.store.totals()["won", "Ann"] == 1
    assert re.search("sat in the same game.* See Pig, ", rename("Anne", "bo", merge=True)["error"])
    assert "Nobody is called" in rename("Cy", "Di")["error"]
    assert "comma" in rename("Ann", "A, B")["error"]
    assert rename("Anne", "ann", merge=True) == {}
    assert services.table.store.totals()["won", "Ann"] == 2
    assert "“Anne” was merged into “Ann”." in client.get("/history/players").text
    assert client.post("/history/undo-merge", json={"old": "Anne", "new": "Ann"}).json == {}
    assert services.table.store.totals()["won", "Ann"] == 1
