"""What the croupier says."""

import re
from random import Random

import pytest

from companion.games import all_to_play
from companion.referee.moves import Roll


@pytest.fixture
def heard(client):
    def heard(language="en"):
        voice = client.get("/api/table", headers={"Accept-Language": language}).json["voice"]
        return [*voice["calls"][-1]["move"], *voice["calls"][-1]["results"], *voice["next"]]

    return heard


@pytest.mark.parametrize(
    ("game", "moves", "phrases"),
    [
        ("lcr", ["roll 6 6 2"], ["six, six, two", "2 chips to the right, to Cy", "Bo!"]),
        (
            "lcr",
            ["roll L C ."],
            ["left, centre, dot", "1 chip to the left, to Bo", "1 chip to the pot", "Bo!"],
        ),
        (
            "lcr",
            ["roll 5 1 1", *["roll 1 1 1"] * 2],
            ["one, one, one", "Cy keeps 3 chips", "Ann!", "Throw 2 dice"],
        ),
        ("liars-dice", ["say 3x4"], ["Ann bids 3 fours", "Bo!", "Bid higher, or challenge"]),
        (
            "shut-the-box",
            ["roll 6 6", "pick 3+9", "roll 1 3"],
            ["one, three", "Shut tiles that make 4", "Still open: 1, 2, 4, 5, 6, 7 and 8"],
        ),
        ("pig", ["roll 4", "roll 5"], ["five", "9 at stake"]),
        (
            "pig",
            ["roll 4", "stop", "roll 1", "roll 1", "roll 6", "stop"],
            ["Ann stops", "Ann gains 6 points", "Ann has 10", "Bo!"],
        ),
        (
            "farkle",
            ["roll 1 5 2 3 3 6"],
            ["one, five, two, three, three, six", "150 at stake", "Your first points must be at least 500"],
        ),
        ("yatzy", ["roll 6 6 2 3 4", "keep 6 6"], ["Keeping six, six", "Throw 3 dice"]),
        (
            "yatzy",
            ["roll 6 6 2 3 4", "keep 6 6", "roll 4 6 4"],
            [
                *["four, six, four", "The dice are six, six, six, four, four"],
                *["Full house gives 26", "Chance gives 26", "Two pairs gives 20", "1 throw left"],
            ],
        ),
        ("yatzy", ["roll 1 2 3 4 6", "pick yatzy"], ["Ann strikes out Yatzy", "Bo!"]),
    ],
)
def test_it_calls_the_dice_what_they_did_and_whose_turn_it_is(start, heard, game, moves, phrases):
    start(game, *moves)
    assert heard() == phrases


def test_it_speaks_swedish(start, heard):
    start("lcr", "roll 6 6 2", tokens="sweets")
    assert heard("sv") == ["sexa, sexa, tvåa", "2 godisar åt höger, till Cy", "Bo!"]


def test_antes_are_called_together(start, heard):
    start("lucky-number", "pick 3", "pick 4", "pick 5")
    assert "Ann, Bo and Cy put 1 point each in the pot" in heard()


def test_the_position_names_every_box_that_can_be_picked(services, client, start):
    start("yatzy", "roll 6 6 2 3 4")
    table = client.get("/api/table").json
    position = " ".join(table["voice"]["position"])
    assert all(box["label"] in position for box in table["board"]["boxes"])


@pytest.mark.parametrize("game", all_to_play().values(), ids=all_to_play())
def test_no_throw_is_flat(services, client, start, game):
    """Each throw has a result, or changes a note, or leaves its thrower with more to do."""
    start(game.id, players=["Ann", "Bo", "Cy"][: game.players[1]])
    table, rng, before = services.table, Random(5), client.get("/api/table").json
    while table.now.prompt and len(table.match.moves) < 30:
        table.play(move := table.now.prompt.sample(rng), table.version)
        now = client.get("/api/table").json
        call = now["voice"]["calls"][-1]
        assert not re.search("[{}]", " ".join([*call["move"], *call["results"], *now["voice"]["next"]]))
        notes = [[each["note"], *(seat["note"] for seat in each["seats"])] for each in (before, now)]
        if isinstance(move, Roll):
            assert call["results"] or notes[0] != notes[1] or now["turn"] == before["turn"] or now["over"]
        before = now
