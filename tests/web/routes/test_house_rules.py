"""Options in words and in memory, just the dice, and what the log says of a move."""

import re

import pytest
from babel.support import Translations
from msgspec.structs import replace

from companion.games import find_game
from companion.messages import Message
from companion.referee.moves import Stop
from companion.resources import TRANSLATIONS
from companion.store.records import Source
from companion.table.game.house_rules import HouseRules
from companion.wording import Wording


def table_of(client):
    return client.get("/api/table").json


def last_call(client):
    """The lines that the page shows."""
    call = table_of(client)["log"][-1]
    events = [event for event in call["events"] if event["kind"] != "told"]
    return [
        call["sentence"],
        *(event["sentence"] + (f" ({event['reason']})" if event["reason"] else "") for event in events),
    ]


def in_the_library(client, game):
    return next(each for each in client.get("/page/library").json["games"] if each["id"] == game)


def test_the_card_is_worded_from_the_options(client):
    card = client.post("/page/rules", json={"game": "farkle", "options": {"quad": 1500, "pairs": "0"}}).json[
        "card"
    ]
    assert "Four alike and a pair are 1500." in card
    assert not any("Three pairs" in rule for rule in card)
    assert client.post("/page/rules", json={"game": "farkle", "options": {"quad": -1}}).status_code == 422


def test_a_running_game_has_its_goal_and_house_rules(client, start):
    start("farkle", penalty=500)
    assert table_of(client)["aim"] == "Reach 10000, and then have the most"
    assert table_of(client)["terms"] == ["Penalty for three farkles: 500"]
    start("yatzy")
    assert table_of(client)["terms"] == []


def test_a_familys_own_rules_outlast_a_preset_and_a_start_that_is_refused(client, services):
    for options, players, status in [
        ({"bonus": "25"}, ["Ann"], 200),
        ({"order": "forced", "threshold": 42}, ["Ann"], 200),
        ({"bonus": "5"}, ["Ann", "ann"], 422),
    ]:
        start = {"game": "yatzy", "players": players, "options": options}
        assert client.post("/page/games", json=start).status_code == status
    yatzy = in_the_library(client, "yatzy")
    assert [preset["name"] for preset in yatzy["presets"]] == [
        "Standard",
        "Forced Yatzy",
        "A short game",
        "Our own",
    ]
    assert (yatzy["settings"], yatzy["presets"][-1]["options"]["bonus"]) == (
        yatzy["presets"][1]["options"],
        25,
    )
    assert list(HouseRules(services.table.store).by_game()) == ["yatzy"]
    assert in_the_library(client, "maxi-yatzy")["settings"] == find_game("maxi-yatzy").settings({})


def test_a_transcript_has_every_option_and_is_the_same_game_as_a_record_that_lacks_some(
    client, start, services
):
    start("yatzy", "roll 1 2 3 4 5")
    match, transcript = services.table.match, client.get("/history/1/transcript").data
    assert b"option order free\noption bonus 50\noption threshold 63\n" in transcript
    services.table.store.save(None, 1, replace(match.record, options={}), len(match.moves), [])
    assert services.shelf.add(transcript) == (1, True)


def test_just_the_dice_passes_the_turn_gives_it_back_and_feeds_the_fairness_page(
    client, start, play, services
):
    start("just-the-dice", "roll 4 4")
    assert last_call(client) == ["Ann throws", "8", "double 4"]
    assert table_of(client)["turn"] == "Bo"
    play("pick again")
    assert (last_call(client), table_of(client)["turn"]) == (["Ann throws again"], "Ann")
    play("roll 2 6", "roll 1 2")
    assert (table_of(client)["marks"], table_of(client)["turn"]) == ({"8": 2, "3": 1}, "Cy")
    history = client.get("/history").text
    assert "6 dice so far" in history
    assert "No winner" in history
    assert client.get("/history/1").status_code == 200


def test_the_stand_in_of_just_the_dice_is_no_player_but_a_namesake_is(client, start):
    for name in ("Everybody", "Alla", "Alle", "Ann"):
        start("just-the-dice", "roll 1 2", players=[name])
    start("yatzy", "roll 1 2 3 4 5", players=["Alla"])
    page = client.get("/history/players").text
    assert dict(re.findall("<bdi>(.*)</bdi><small>(.*)</small>", page)) == {"Alla": "1 game", "Ann": "1 game"}


def test_no_chances_are_worked_out_where_there_is_no_end(start, services):
    start("just-the-dice", players=["Ann"], dice=6)
    services.chances.want()
    assert services.chances._worker._pool is None


ON_THE_CLOCK = ("eleven-high", "roll 5 6", "roll 5 5")


def test_eleven_high_says_who_ended_it(client, start, play, services):
    start(*ON_THE_CLOCK, players=["Ann", "Bo"], minutes=30)
    assert table_of(client)["prompt"]["offers"][1]["choices"][0]["label"] == "End the game"
    play("stop")
    assert last_call(client)[:2] == [
        "Ann ends the game",
        "Ann takes 5 points from the pot (the round is not played)",
    ]
    services.table.undo(services.table.version)
    services.table.play(Stop(), services.table.version, Source.CLOCK)
    assert table_of(client)["log"][-1]["events"][0]["sentence"] == last_call(client)[0] == "Time is up"


def test_running_out_of_time_is_not_giving_up(client, start, services):
    start("twenty-three", "roll 1 2 3 4")
    services.table.play(Stop(), services.table.version, Source.CLOCK)
    assert last_call(client)[:2] == ["Time is up", "Ann gains nothing (no answer)"]


@pytest.mark.parametrize(
    ("game", "moves", "lines"),
    [
        (
            "lcr",
            ["join Di"],
            ["Di joins the table", "This round is dealt, so Di must wait for chips"],
        ),
        ("lcr", ["join Di", "leave 4"], ["Di leaves the table"]),
        ("roulette", ["bet 3 on 2"], ["Bo bets 3 on 2 4 6 9 11"]),
        ("french-bank", ["bet 3 on passe"], ["Bo bets 3 on Passe 14–16"]),
        (
            "roulette",
            ["bet 3 on 2", "bet 1 on 7", "roll 2 2"],
            ["Ann throws", "Ann gives 3 points to Bo (4 is a hit)", "Cy gives 1 point to Ann (4 is a miss)"],
        ),
        (
            "craps",
            ["bet 20", "pass", "cover 2", "roll 3 4"],
            [
                "Ann throws",
                "Bo gives 20 points to Ann (7 on the first throw)",
                "Bo has no points to cover a bet with, and is skipped",
            ],
        ),
        ("bluff-1", ["say 2+2", "challenge 3"], ["Cy challenges"]),
        ("bluff-2", ["say 9", "challenge"], ["Bo challenges"]),
    ],
)
def test_the_log_says_what_happened_and_says_it_once(client, start, game, moves, lines):
    start(game, *moves)
    assert last_call(client) == lines


def test_wording_that_only_stored_games_have_is_still_translated():
    words = Wording(Translations.load(TRANSLATIONS, ["sv"]))
    assert words(Message("gave up")) == "gav upp"


def test_a_joiner_is_noted_as_having_no_chips_until_given_one(client, start, play):
    start("lcr", "join Di")
    assert table_of(client)["seats"][3]["note"] == "no chips yet"
    play("roll 6 1 1")
    assert table_of(client)["seats"][3]["note"] is None
