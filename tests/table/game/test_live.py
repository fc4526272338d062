import pytest

from companion.games import find_game
from companion.messages import Refusal, msg
from companion.referee.moves import Roll
from companion.referee.prompts import IllegalMove
from companion.store.faults import StoreFault
from companion.store.records import Source
from companion.table.game.snapshot import Change, Stale


def test_a_restart_resumes_the_game_with_its_redo(evening):
    evening.start("lcr", "roll 4 5 1", "roll L L .", "join Åsa", "roll 6 6 6", chips=4)
    evening.table.undo(evening.table.version)
    before = evening.state, evening.table.version

    evening.restart()

    assert (evening.state, evening.table.version) == before
    assert evening.state["scores"] == {"Ann": 2, "Bo": 3, "Cy": 6, "Åsa": 0}
    evening.table.redo(evening.table.version)
    assert evening.state["scores"]["Bo"] == 6


def test_a_move_is_stored_before_it_is_announced(evening):
    evening.start("pig")
    stored_when_announced = []
    evening.table.subscribe(
        lambda _, now: stored_when_announced.append(evening.store.moves(now.match.number))
    )

    evening.play("roll 4")

    assert [[move.text for move in moves] for moves in stored_when_announced] == [["roll 4"]]


def test_subscribers_hear_of_every_change_in_order_and_a_snapshot_stays_as_it_was(evening):
    heard, table = [], evening.table
    table.subscribe(lambda change, now: heard.append((change, now.match.table)))
    evening.start("pig", "roll 4", "stop")
    (
        evening.correct(1, "roll 5"),
        table.undo(table.version),
        table.undo(table.version),
        table.end(table.version),
    )
    assert [(change, seats.players[0].score) for change, seats in heard] == [
        *[(Change.START, 0), (Change.MOVE, 0), (Change.MOVE, 4)],
        *[(Change.CORRECTION, 5), (Change.UNMEND, 4), (Change.UNDO, 0), (Change.END, 0)],
    ]


def test_a_move_that_cannot_be_saved_did_not_happen(evening, monkeypatch):
    evening.start("lcr")
    version = evening.table.version

    def full_disk(*_):
        raise StoreFault(msg("full"))

    with monkeypatch.context() as patch:
        patch.setattr(evening.store, "save", full_disk)
        with pytest.raises(StoreFault):
            evening.play("roll 5 5 5")

    assert evening.table.version == version
    evening.play("roll 5 1 1")
    assert (evening.state["pot"], evening.state["turn"]) == (1, "Bo")


def test_no_version_comes_twice(evening):
    versions = [evening.table.version]
    for change in [
        lambda: evening.start("pig"),
        lambda: evening.play("roll 2"),
        lambda: evening.table.undo(evening.table.version),
        lambda: (evening.restart(), evening.play("roll 2")),
        lambda: evening.start("lcr"),
    ]:
        change()
        versions.append(evening.table.version)
    assert versions == sorted(set(versions))


def test_a_stale_move_is_dropped(evening):
    evening.start("pig")
    version = evening.table.version
    evening.table.play(Roll((3,)), version)
    with pytest.raises(Stale):
        evening.table.play(Roll((3,)), version)
    assert evening.moves == ["roll 3"]


def test_undo_goes_back_to_the_opening_and_redo_forward_again(evening):
    evening.start("pig", "roll 5", "roll 6", "stop")
    for _ in range(3):
        evening.table.undo(evening.table.version)
    assert evening.state == evening.table.match.record.opening
    with pytest.raises(Refusal):
        evening.table.undo(evening.table.version)
    for _ in range(3):
        evening.table.redo(evening.table.version)
    assert evening.state["scores"]["Ann"] == 11


def test_a_new_move_ends_redo(evening):
    evening.start("pig", "roll 5")
    evening.table.undo(evening.table.version)
    evening.play("roll 2")
    with pytest.raises(Refusal):
        evening.table.redo(evening.table.version)


def test_a_game_ended_early_has_no_winner_until_that_is_undone(evening):
    evening.start("pig", "roll 5")
    evening.table.end(evening.table.version)
    assert (evening.state["over"], evening.state["winners"], evening.state["dice"]) == (True, [], 0)
    with pytest.raises(IllegalMove):
        evening.play("stop")

    evening.table.undo(evening.table.version)
    assert (evening.state["turn"], evening.moves) == ("Ann", ["roll 5"])


def test_one_simulated_throw_marks_the_game(evening):
    evening.start("pig", "roll 5")
    assert not evening.table.match.record.simulated
    evening.table.play(Roll((2,)), evening.table.version, Source.SIMULATION)
    assert evening.table.match.record.simulated


def test_a_game_keeps_its_result_when_its_rules_are_corrected(evening, monkeypatch):
    evening.start("pig", "roll 5", "roll 6", goal=10)
    number, pig = evening.table.match.number, find_game("pig")
    old_rules = pig.rules
    monkeypatch.setattr(pig, "rules", lambda table, goal, lose: old_rules(table, 2 * goal, lose))

    evening.restart()

    assert evening.table.match is None
    assert len(evening.table.notices) == 1
    assert evening.store.game(number).state["winners"] == ["Ann"]
    assert evening.store.totals()["won", "Ann"] == 1
