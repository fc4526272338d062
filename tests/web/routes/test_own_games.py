"""A family's own games at the table, and in the history."""

import json
from contextlib import closing

import pytest

from companion.store.copies import CONTENTS
from companion.store.store import Store
from companion.table.advice import robots
from companion.table.services import opened
from companion.web.app import create_app
from tests.correcting import correction
from tests.evening import Evening
from tests.own_games import AFTER_THE_THROW, EXAMPLE, THROW, with_line, write
from tests.web.routes.test_copies import members, rezipped, send
from tests.web.routes.test_robots import eventually

DOUBLES = {"game": "doubles", "players": ["Ann", "Bo"], "options": {"rounds": 1}}
SWEDISH = {"Accept-Language": "sv"}
WORDS = 'msgid "Only twins count."\nmsgstr "Bara två lika."\n'


@pytest.fixture
def folder(services):
    return services.table.store.folder


@pytest.fixture
def move(client, services):
    return lambda text: client.post("/api/moves", json={"move": text, "version": services.table.version})


def test_a_game_comes_into_the_library_with_its_picture_and_its_words(client, folder):
    write(folder)
    write(folder, WORDS.replace("\n", "\r\n"), "doubles.sv.po", "utf-8-sig")
    write(folder, "<svg/>", "doubles.svg")
    write(folder, "\n)", "broken.py")
    write(folder, WORDS.replace("lika", "{lika}"), "doubles.nb.po")
    library = client.get("/page/library", headers=SWEDISH).json
    assert "Bara två lika." in library["games"][-1].values()
    with client.get(library["games"][-1]["picture"]) as picture:
        assert (picture.mimetype, picture.text) == ("image/svg+xml", "<svg/>")
    assert client.get("/page/library").json["faults"] == [
        "broken.py, line 2: SyntaxError: unmatched ')'",
        "doubles.nb.po, line 1: The English text has no {lika}.",
    ]


def test_a_throw_of_an_own_game_is_taken_back_like_any_other(client, folder, move):
    write(folder)
    client.post("/api/games", json=DOUBLES)
    table = client.post("/api/undo", json={"version": move("roll 2 2").json["version"]}).json
    assert (table["scores"]["Ann"], move("roll 3 3").json["scores"]["Ann"]) == (0, 6)


def test_an_own_game_is_played_by_camera_and_corrected(client, folder, tmp_path):
    write(folder), client.get("/page/library")
    with closing(Store(tmp_path / "table")) as store:
        at = Evening(store)
        at.start("doubles", players=["Ann", "Bo"], rounds=1)
        at.roll(4, 5), at.roll(2, 2)
        assert at.table.match.state()["winners"] == ["Bo"]
        at.table.correct(correction(at.table, 1, "roll 5 5"))
        assert at.table.match.state()["scores"] == {"Ann": 10, "Bo": 4}


def test_a_robot_makes_the_choices_of_an_own_game(client, services, folder, monkeypatch, caplog):
    monkeypatch.setattr(robots, "PACE_SECONDS", 0)
    choice = "table.award(player, await table.pick(player, msg('How many?'), [1, 50, 2]), msg('chose'))"
    write(folder, with_line(choice))
    client.post("/api/games", json={**DOUBLES, "robots": {"Ann": "best", "Bo": "best"}})
    eventually(lambda: services.table.match.outcome)
    assert [move.text for move in services.table.match.moves[1::2]] == ["pick 50"] * 2
    assert not caplog.records


@pytest.mark.parametrize(
    ("code", "cause"), [("1 / (a - 6)", "ZeroDivisionError"), ("while a == 6: pass", "a loop never end")]
)
def test_a_game_that_fails_in_play_loses_no_move_and_goes_on_when_mended(
    code, cause, client, services, folder, move
):
    write(folder, with_line(code))
    client.post("/api/games", json=DOUBLES)
    move("roll 2 2")
    error = move("roll 6 6").json["error"]
    assert all(part in error for part in ("“roll 6 6”", f"doubles.py, line {AFTER_THE_THROW}", cause))
    assert (services.table.now.paused, len(services.notices.unread)) == (True, 1)
    assert client.get("/api/table").json["scores"] == {"Ann": 4, "Bo": 0}

    write(folder)
    eventually(lambda: not services.table.now.paused)
    assert move("roll 6 6").json["scores"] == {"Ann": 4, "Bo": 12}
    assert services.notices.unread == []


@pytest.mark.parametrize(
    "later",
    [
        None,
        "broken(",
        EXAMPLE.replace("a + b if", "a if"),
        EXAMPLE.replace(THROW, THROW * 2),
        EXAMPLE.replace("rounds(5)", "Variant('rounds', msg('Length'), {'long': msg('long')})")
        .replace("table.turns(rounds)", "table.turns(9)")
        .replace("Table, game", "Table, Variant, game"),
    ],
    ids=["removed", "broken", "other scores", "other moves", "other options"],
)
def test_its_games_stay_readable_whatever_becomes_of_the_file(later, tmp_path):
    path = write(tmp_path)
    with opened(tmp_path, {"none": None}) as services:
        client = create_app(services).test_client()
        for moves in (["roll 2 2", "roll 1 2"], ["roll 5 5"]):
            client.post("/page/games", json=DOUBLES)
            for move in moves:
                client.post("/api/moves", json={"move": move, "version": services.table.version})
    path.unlink() if later is None else write(tmp_path, later)
    with opened(tmp_path, {"none": None}) as services:
        client = create_app(services).test_client()
        for page in ("", "/records", "/players", "/1", "/1/honours", "/2"):
            assert client.get(f"/history{page}").status_code == 200
        assert bool(client.get("/page/library").json["faults"]) == (later == "broken(")
        assert client.get("/history/1/steps").json["states"][-1]["scores"] == {"Ann": 4, "Bo": 0}
        assert client.get("/history/2/transcript").text.endswith("roll 5 5\n")
        write(tmp_path)
        client.get("/page/library")
        services.shelf.resume(2)
        assert client.get("/api/table").json["scores"] == {"Ann": 10, "Bo": 0}


def test_a_copy_neither_holds_a_game_nor_brings_one(client, folder):
    own = write(folder)
    copy = client.get("/copy/download").data
    assert not [name for name in members(copy) if "doubles" in name]
    slipped_in = {"games/other.py": EXAMPLE.encode()}
    listed = {CONTENTS: json.dumps({"format": 1, "settings": list(slipped_in)}).encode()}
    assert send(client, rezipped(copy, slipped_in)).status_code == 200
    assert send(client, rezipped(copy, slipped_in | listed)).status_code == 422
    assert list(folder.rglob("*.py")) == [own]
