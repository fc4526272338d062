import pytest
from babel.support import Translations

from companion.games import find_game
from companion.resources import TRANSLATIONS
from companion.table.services import opened
from companion.wording import Wording
from tests.rig import play


@pytest.mark.parametrize("language", ["sv", "nb"])
@pytest.mark.parametrize("game", ["yatzy", "maxi-yatzy", "american-yatzy"])
def test_each_box_is_picked_by_the_name_on_the_page_and_stored_by_its_own(game, language, services, start):
    boxes, throw = find_game(game).board.boxes, "roll " + "123456"[: find_game(game).dice]
    words = Wording(Translations.load(TRANSLATIONS, [language]))
    start(game, players=["Ann"])
    for label in boxes.values():
        play(services.table, throw, f"pick {words(label)}")
    assert [move.text for move in services.table.store.moves(1)[1::2]] == [f"pick {box}" for box in boxes]


def test_a_filled_box_is_refused_by_any_name(client, services, start):
    start("yatzy", "roll 2 2 3 3 3", "pick kåk", "roll 2 2 3 3 3", players=["Ann"])
    refusal = client.post("/api/moves", json={"move": "pick hus", "version": services.table.version})
    assert "“pick hus” is not among the choices" in refusal.json["error"]


def test_the_api_isolates_a_name_in_sentences_alone(client, start):
    start("lcr", "roll 4 4 1", players=["שרה", "Bo", "Cy"])
    table = client.get("/api/table").json
    [event] = table["events"]
    assert event["sentence"] == "\u2068שרה\u2069 gives 2 chips to Bo"
    assert event["giver"] == table["players"][0] == next(iter(table["scores"])) == "שרה"


def test_a_stored_game_with_blank_twins_is_resumed(tmp_path):
    names = ["Ann", "Ann\u200d", "\u3164"]
    with opened(tmp_path, {"none": None}) as services:
        services.table.start(find_game("lcr").set_up(names))
        play(services.table, "join \u202eAnn")
    with opened(tmp_path, {"none": None}) as services:
        assert list(services.table.match.state()["scores"]) == [*names, "\u202eAnn"]


def test_a_new_name_loses_what_cannot_be_seen(client):
    def start(*players):
        return client.post("/api/games", json={"game": "lcr", "players": [*players, "Bo", "Cy"]}).json

    assert "needs a name" in start("\u3164")["error"]
    assert "Two players are called" in start("Ann", "Ann\u200d")["error"]
    joining = {"move": "join Di\u200d", "version": start("\u202eAnn")["version"]}
    assert client.post("/api/moves", json=joining).json["players"] == ["Ann", "Bo", "Cy", "Di"]
