"""What the page is told of a game's aim, its sheet, its risks and its big moments."""

import re
from random import Random

import pytest

from companion.games import all_games, all_to_play
from companion.referee.boards import Checklist
from companion.referee.moves import Roll
from companion.referee.referee import Referee

SHEETS = [game.id for game in all_games().values() if isinstance(game.board, Checklist) and game.board.upper]


@pytest.fixture
def look(client):
    return lambda language="en": client.get("/api/table", headers={"Accept-Language": language}).json


@pytest.mark.parametrize("game", [*SHEETS, "ladder"])
def test_a_sheet_adds_up_to_the_score(services, start, look, game):
    start(game, players=["Ann", "Bo"], **({"threshold": 21} if game in SHEETS else {}))
    table, rng = services.table, Random(2)
    while prompt := table.now.prompt:
        table.play(prompt.sample(rng), table.version)
    end = look()
    for seat in end["seats"]:
        sums = seat["sums"]
        shown = sum(seat["marks"].values()) + sums["bonus"] + (sums["rest"] if end["board"]["rest"] else 0)
        assert shown == seat["score"] > 0


def test_the_bonus_is_open_until_it_is_reached_and_the_pace_is_three_of_each(start, play, look):
    start(
        "yatzy", "roll 6 6 6 6 6", "pick sixes", "roll 5 5 1 2 3", "pick fives", players=["Ann"], threshold=63
    )
    assert look()["seats"][0]["sums"] == {"upper": 40, "ahead": 7, "bonus": None, "rest": 0}
    play("roll 4 4 4 4 4", "pick fours", "roll 3 1 1 1 1", "pick threes")
    assert look()["seats"][0]["sums"] == {"upper": 63, "ahead": 9, "bonus": 50, "rest": 0}
    assert look()["moment"] == {"kind": "cheer", "text": "Bonus!"}


def test_every_game_with_an_end_says_what_it_is_played_for(start, look):
    for game in all_games().values():
        start(game.id, players=["Ann", "Bo", "Cy"][: game.players[1]])
        assert look()["aim"], game.id


def test_every_game_has_a_picture_of_its_own(client):
    with client.get("/static/games.svg") as answer:
        drawn = answer.text
    pictures = re.findall(r'<symbol id="game-([\w-]+)"[^>]*>(.*?)</symbol>', drawn)
    assert {game for game, _ in pictures} == set(all_to_play())
    assert len({drawing for _, drawing in pictures}) == len(pictures)


def test_an_example_with_points_scores_them_as_a_first_throw():
    for name in ("even-minus-odd", "three-hundred", "odd-colour", "first-to-hundred", "sequence", "triples"):
        game = all_games()[name]
        for dice, points in game.examples:
            referee = Referee(game.set_up(["Ann", "Bo"]))
            before = referee.state()["scores"]["Ann"]
            referee.play(Roll(dice))
            assert abs(referee.state()["scores"]["Ann"] - before) == points, name


@pytest.mark.parametrize(
    ("game", "moves", "keep", "chance"),
    [
        ("pig", ["roll 5"], "", 1 / 6),
        ("farkle", ["roll 1 1 1 5 5 2"], "1 1 1 5 5", 2 / 3),
        ("farkle", ["roll 1 1 1 5 5 2"], "1 1 1", 60 / 216),
        ("farkle", ["roll 1 1 1 5 5 5"], "1 1 1 5 5 5", 1080 / 46656),
        ("thirty-six", [f"roll {face}" for face in "166" + "611" * 5 + "211"], "", 2 / 6),
    ],
)
def test_the_risk_is_that_of_the_dice_that_would_be_thrown(start, look, game, moves, keep, chance):
    start(game, *moves)
    assert look()["prompt"]["risk"]["by_keep"][keep] == pytest.approx(chance)


def test_the_next_player_is_told_what_they_need(start, play, look):
    start("pig", "roll 1", "roll 6", players=["Ann", "Bo"], goal=10)
    assert (look()["need"], look()["stake"]) == ("Bo needs 4", 6)
    play("roll 1")
    assert (look()["need"], look()["moment"]["kind"]) == (None, "bust")


def test_each_die_says_where_it_sent_a_chip(start, look):
    start("lcr", "roll 4 1 6")
    dice = look()["throw"]["dice"]
    assert [(die["effect"], die.get("to")) for die in dice] == [
        ("left", "Bo"),
        ("idle", None),
        ("right", "Cy"),
    ]


@pytest.mark.parametrize(
    ("language", "verdict", "struck"),
    [
        ("en", "Ann and Bo win", "Ann strikes out Yatzy"),
        ("sv", "Ann och Bo vinner", "Ann stryker Yatzy"),
        ("nb", "Ann og Bo vinner", "Ann stryker Yatzy"),
    ],
)
def test_whole_sentences_are_in_one_language(start, look, language, verdict, struck):
    start("highest-in-ten", *["roll 3"] * 20, players=["Ann", "Bo"])
    assert look(language)["outcome"]["verdict"] == verdict
    start("yatzy", "roll 1 2 3 4 6", "pick yatzy")
    assert look(language)["log"][-1]["sentence"] == struck


def test_after_an_undo_the_old_throw_points_at_nobody(services, start, look):
    start("lcr", "roll 4 1 1", "roll 5 1 1")
    services.table.undo(services.table.version)
    assert [die.get("to", "nobody") for die in look()["throw"]["dice"]] == ["nobody"] * 3
    assert look()["payments"]["stages"][0]["transfers"] == [{"giver": None, "receiver": "Bo", "amount": 1}]


@pytest.mark.parametrize(
    ("game", "moves", "mover"),
    [
        ("lcr", ["join Di"], "Di"),
        ("lcr", ["sit 2 Di"], "Di"),
        ("lcr", ["leave 3"], "Cy"),
        ("bluff-1", ["say 2+2", "challenge 3"], "Cy"),
    ],
)
def test_a_move_is_shown_with_whoever_made_it(start, look, game, moves, mover):
    start(game, *moves)
    assert look()["log"][-1]["mover"] == mover
    assert mover in [each["name"] for each in look()["cast"]]


def test_farkle_does_not_promise_the_win_to_the_first(start, look):
    start("farkle")
    assert "First" not in look()["aim"]


def test_a_wrong_sum_has_a_cause_without_the_notation(client, start, look):
    start("twenty-three", "roll 6 6 1 2")
    refusal = client.post("/api/moves", json={"move": "solve 6*6+1+2", "version": look()["version"]}).json
    assert refusal["cause"] == "That makes 39, which is no whole number from 0 to 23."
    assert refusal["error"].startswith(refusal["cause"] + " Ann may ")
