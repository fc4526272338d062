"""The list of what each change brought, as other programs get it."""

from collections import Counter
from random import Random

import pytest

from companion.games import all_games, find_game
from companion.referee.events import Dealt
from companion.referee.moves import Roll
from companion.referee.offers import Throwing
from companion.referee.prompts import Prompt
from companion.referee.referee import Referee
from companion.store.records import Source
from companion.table.game.mending import Correction
from companion.table.game.moments import Kind, moments_of
from companion.table.game.records import brought_up_to, new_record, played
from companion.table.game.snapshot import Change, Match, Snapshot
from tests.rig import seats_for

FIELDS = {
    "throw": {"player", "dice"},
    "transfer": {"from", "to", "amount"},
    "score": {"player", "amount"},
    "win": {"players"},
    **{kind: {"player"} for kind in ("turn", "bust", "cheer", "out")},
}


@pytest.fixture
def moments(client):
    return lambda: client.get("/api/table").json["moments"]


def turn(player):
    return {"kind": "turn", "player": player}


def test_a_throw_is_followed_by_its_chips_and_the_next_turn(start, play, moments):
    assert moments() == []
    start("lcr")
    assert moments() == [turn("Ann")]
    play("roll L C .")
    assert moments() == [
        {"kind": "throw", "player": "Ann", "dice": ["L", "C", "."]},
        {"kind": "transfer", "from": "Ann", "to": "Bo", "amount": 1},
        {"kind": "transfer", "from": "Ann", "to": None, "amount": 1},
        turn("Bo"),
    ]


def test_a_bust_and_a_win(start, play, moments):
    start("pig", "roll 6", goal=10)
    assert moments() == [{"kind": "throw", "player": "Ann", "dice": [6]}]
    play("roll 1")
    assert moments()[1:] == [{"kind": "bust", "player": "Ann"}, turn("Bo")]
    play("roll 6", "roll 5")
    assert moments()[1:] == [
        {"kind": "score", "player": "Bo", "amount": 11},
        {"kind": "win", "players": ["Bo"]},
    ]


def test_going_back_is_an_undo_and_going_on_tells_the_move_again(services, start, moments):
    start("pig", "roll 6", "roll 1")
    table, first_time = services.table, moments()
    table.undo(table.version)
    assert moments() == [{"kind": "undo"}, turn("Ann")]
    table.redo(table.version)
    assert moments() == first_time
    table.correct(Correction(table.match.number, 1, "roll 6", "roll 5"))
    assert moments() == [{"kind": "undo"}]
    table.end(table.version)
    assert moments() == []


def test_an_old_win_is_not_told_again_when_its_game_comes_back(services, start, moments):
    start("pig", "roll 6", "roll 5", goal=10)
    number = services.table.match.number
    start("lcr")
    services.shelf.resume(number)
    assert moments() == []


def after(referee, record, moves, move):
    moves.append(played(referee, move, Source.TABLET, len(moves) + 1))
    match = Match.of(1, brought_up_to(record, referee), moves, referee)
    return moments_of(Snapshot(len(moves), match, Change.MOVE))


def test_dice_that_are_thrown_in_secret_are_in_no_moment():
    referee = Referee(find_game("yatzy").set_up(["Ann"]))
    referee.prompt = Prompt(referee.prompt.player, [Throwing(5)], secret=True)
    assert after(referee, new_record(referee, False), [], Roll((6,) * 5)) == []


@pytest.mark.parametrize("game", all_games().values(), ids=all_games())
def test_in_every_game_the_moments_have_one_form_and_account_for_the_scores(game):
    referee, rng, moves = Referee(game.set_up(seats_for(game))), Random(1), []
    record = new_record(referee, False)
    while referee.prompt and len(moves) < 150:
        scores = Counter(referee.state()["scores"])
        moments = after(referee, record, moves, move := referee.prompt.sample(rng))
        for kind, fields, _ in moments:
            assert set(fields) == FIELDS[kind]
            if kind is Kind.SCORE:
                scores[fields["player"]] += fields["amount"]
            if kind is Kind.TRANSFER:
                scores.update({fields["from"]: -fields["amount"], fields["to"]: fields["amount"]})
        del scores[None]
        is_dealt_anew = any(isinstance(event, Dealt) for event in referee.calls[-1].events)
        assert is_dealt_anew or scores == Counter(referee.state()["scores"])
        kinds = [moment.kind for moment in moments]
        assert (Kind.THROW in kinds, Kind.WIN in kinds) == (isinstance(move, Roll), not referee.prompt)
