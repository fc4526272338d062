from contextlib import suppress
from random import Random

import pytest

from companion.games import find_game
from companion.messages import Refusal
from companion.table.game.characters import Characters
from companion.table.game.live import LiveTable
from companion.table.game.snapshot import Stale
from companion.table.history import shelf as shelves
from companion.table.history.players import rename
from companion.table.history.shelf import Shelf
from companion.table.history.wins import standings
from tests.rig import play, start_pig
from tests.store.recount import recounted

WON = ["roll 6"] * 17


@pytest.fixture
def table(evening):
    return evening.table


@pytest.fixture
def shelf(table):
    return Shelf(table)


def wins(table):
    return [standing[1:] for standing in standings(table.store.totals())]


def test_a_parked_game_goes_on_where_it_was_and_parks_the_other(table, shelf):
    start_pig(table, "roll 4", "roll 5", "roll 6")
    table.undo(table.version)
    start_pig(table)  # Never begun, so not worth parking.
    start_pig(table, "roll 2")
    assert list(table.store.parked_games()) == [1]
    with pytest.raises(Stale):
        shelf.resume(1, table.version - 1)

    shelf.resume(1, table.version)
    table.redo(table.version)
    play(table, "stop")

    assert table.match.state()["scores"] == {"Ann": 15, "Bo": 0}
    assert list(table.store.parked_games()) == [3]
    assert LiveTable(table.store).match.number == 1


def test_what_cannot_be_resumed_says_why_and_leaves_the_table_alone(table, shelf, monkeypatch):
    for moves in (["roll 4"], ["roll 4"] * 3, ["roll 4", "stop"], []):
        start_pig(table, *moves)
    shelf.mark(1, deleted=True)
    pig, before = find_game("pig"), table.now
    monkeypatch.setattr(shelves, "MOST_MOVES_TO_RESUME", 2)
    monkeypatch.setattr(pig, "rules", lambda table, goal, lose, rules=pig.rules: rules(table, 4, lose))
    for number, cause in {1: "deleted", 2: "moves cannot", 3: "corrected", 9: "no longer"}.items():
        with pytest.raises(Refusal, match=cause):
            shelf.resume(number)
    assert table.now is before


@pytest.mark.parametrize("is_live", [False, True])
def test_a_deleted_game_counts_nowhere_until_it_is_restored(is_live, table, shelf):
    start_pig(table, *WON)
    if not is_live:
        start_pig(table)
    totals, now = table.store.totals(), table.now

    shelf.mark(1, deleted=True)
    assert not table.store.totals()
    assert 1 not in table.store.games()
    assert table.match is None if is_live else table.now is now

    shelf.mark(1, deleted=False)
    assert table.store.totals() == totals
    assert len(table.store.moves(1)) == len(WON)


def test_erasing_takes_only_the_deleted_games(table, shelf):
    for _ in range(2):
        start_pig(table, "roll 4")
    shelf.mark(2, deleted=True)
    table.store.erase_deleted()
    assert (table.store.game(2), table.store.moves(2), len(table.store.moves(1))) == (None, [], 1)


def test_a_game_that_is_left_out_stays_so_and_its_dice_still_count(table, shelf):
    start_pig(table, *WON)
    shelf.mark(1, left_out=True)
    table.undo(table.version)
    table.redo(table.version)
    start_pig(table)
    assert table.store.totals() == {("face", "6"): len(WON)}
    shelf.mark(1, left_out=False)
    assert wins(table) == [("Ann", 1, 1), ("Bo", 0, 1)]


def test_one_who_left_early_played_and_a_name_has_no_case(table):
    start_pig(table, *WON)
    start_pig(table, *WON)
    table.start(find_game("lcr").set_up(["ann", "Bo", "Cy"]))
    play(table, "join Di", "leave 4", "leave 3", "join CY", "leave 3", "roll 5 5 5")
    assert wins(table) == [("Ann", 2, 3), ("Bo", 1, 3), ("Cy", 0, 1), ("Di", 0, 1)]


def test_no_run_of_tidying_counts_a_game_twice(table, shelf):
    rng, characters, names = Random(2), Characters(table.store), ["Ann", "Bo", "Cy", "Di", "Ed", "Flo"]

    def any_game():
        return rng.choice([number for number, _ in table.store.every_game()])

    def play_on():
        for _ in range(rng.randrange(12)):
            if table.now.prompt:
                table.play(table.now.prompt.sample(rng), table.version)

    steps = [
        lambda: table.start(find_game("pig").set_up(rng.sample(names, 2), {"goal": 10})),
        play_on,
        play_on,
        lambda: table.undo(table.version),
        lambda: shelf.resume(any_game()),
        lambda: shelf.mark(any_game(), deleted=rng.random() < 0.4),
        lambda: shelf.mark(any_game(), left_out=rng.random() < 0.4),
        lambda: rename(table, characters, rng.choice(names), rng.choice(names).upper(), merge=True),
    ]
    start_pig(table)
    for _ in range(120):
        with suppress(Refusal):
            rng.choice(steps)()
        assert table.store.totals() == recounted(table.store)
    assert any(won for _, won, _ in wins(table))
