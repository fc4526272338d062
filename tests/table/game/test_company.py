"""Robots at the live table. Their moves are made by hand here, and marked with *."""

import pytest

from companion.messages import Refusal
from companion.store.records import Source
from companion.table.game.characters import Characters
from companion.table.game.steps import can_undo
from companion.table.history.best_scores import best_scores
from companion.table.history.players import games_by_player, rename
from companion.table.history.transcripts import exported, imported

TWO = {"robots": {"Bo": "easy", "Cy": "best"}}
REAL = {**TWO, "real_dice": True}


def undo(evening):
    evening.table.undo(evening.table.version)


def test_undo_and_redo_take_the_robots_moves_with_the_persons(evening):
    moves = ["roll 1", "*roll 1", "*roll 1", "roll 5", "stop", "*roll 6", "*stop", "*roll 2"]
    evening.start("pig", *moves, company=TWO)
    whole = evening.moves
    undo(evening)
    assert (evening.moves, evening.state["turn"]) == (whole[:4], "Ann")
    undo(evening), undo(evening)
    assert evening.moves == []
    for _ in range(3):
        evening.table.redo(evening.table.version)
    assert [
        f"{'*' * (move.source is Source.ROBOT)}{move.text}" for move in evening.table.match.moves
    ] == moves


def test_what_only_robots_have_done_cannot_be_undone(evening):
    evening.start("pig", "*roll 1", company={"robots": {"Ann": "good"}})
    assert not can_undo(evening.table.match)
    with pytest.raises(Refusal):
        undo(evening)


def test_nobody_moves_for_a_robot_but_all_may_leave_and_challenge(evening):
    evening.start("lcr", "roll 1 1 1", company=TWO)
    with pytest.raises(Refusal, match="is a robot"):
        evening.play("roll 1 1 1")
    evening.play("join Di")
    evening.start("bluff-1", "say 1+1", players=["Ann", "Bo", "Cy", "Di"], company=TWO)
    for move in ("believe", "challenge", "challenge 2", "challenge 3"):
        with pytest.raises(Refusal, match="is a robot"):
            evening.play(move)
    evening.play("challenge 4")


def test_a_person_throws_for_a_robot_only_once_it_has_chosen_to(evening):
    evening.start("pig", "roll 1", "roll 6", company=REAL)
    with pytest.raises(Refusal, match="is a robot"):
        evening.play("roll 6")
    evening.table.call_for_dice(evening.table.version)
    with pytest.raises(Refusal, match="is a robot"):
        evening.play("stop")
    evening.play("roll 6")
    assert evening.table.now.awaits_a_robot
    assert evening.store.totals()["face", "6"] == 2


def test_a_robot_makes_up_for_a_mend_and_its_own_dice_stand(evening):
    evening.start("lcr", "roll 1 1 1", "*roll 5 5 1", "*roll 1 1 1", "roll 1 1 1", "*roll 1", company=TWO)
    before = evening.moves
    evening.correct(4, "roll 4 1 1", may_drop=0)
    mended = evening.table.match.moves[4]
    assert (len(mended.text.split()), mended.source) == (3, Source.ROBOT)
    with pytest.raises(Refusal, match="is a robot"):
        evening.correct(2, "roll 1 1 1")
    evening.play("*roll 1 1 1")
    undo(evening)
    assert evening.moves == [*before, "roll 1 1 1"]


@pytest.mark.parametrize("really", ["roll 4", "roll 1"])
def test_undo_and_redo_of_a_correction_keep_the_robots_later_dice(evening, really):
    evening.start("pig", "roll 5", "stop", company=TWO)
    evening.correct(1, really, may_drop=1)
    evening.play("*roll 6", "*roll 2")
    corrected = evening.moves
    for _ in range(2):
        undo(evening)
        assert evening.moves == ["roll 5", "stop", "roll 6", "roll 2"]
        evening.restart()
        evening.table.redo(evening.table.version)
        assert evening.moves == corrected


def test_redo_brings_back_a_robots_dice_that_undo_had_no_place_for(evening):
    evening.start("pig", "roll 5", company=TWO)
    evening.correct(1, "roll 1")
    evening.play("*roll 6", "*stop")
    undo(evening)
    assert evening.moves == ["roll 5"]
    evening.table.redo(evening.table.version)
    assert evening.moves == ["roll 1", "roll 6", "stop"]


def test_a_throw_is_not_handed_to_a_robot(evening):
    evening.start("pig", "roll 5", "roll 6", company=TWO)
    with pytest.raises(Refusal, match="is a robot"):
        evening.correct(2, may_drop=9)


def test_robots_last_through_a_restart_a_rename_and_an_export(evening):
    evening.start("pig", "roll 1", "*roll 6", "*stop", company={**TWO, "coached": ["ann"]})
    company = evening.table.match.record.company
    evening.restart()
    assert evening.table.match.record.company == company
    assert evening.table.now.awaits_a_robot
    rename(evening.table, Characters(evening.store), "Ann", "Åsa")
    match = evening.table.match
    assert match.record.company.coached == ["Åsa"]
    text = exported(match.record, match.moves)
    record, moves = imported(text.encode())
    assert "stop  # robot" in text
    assert str(company.seed) not in text
    assert record.company.robots == company.robots
    assert [move.source for move in moves] == [Source.IMPORT, Source.ROBOT, Source.ROBOT]


def test_robots_are_in_no_standings_records_or_fairness(evening):
    evening.start("pig", "roll 2", "stop", "*roll 6", "*roll 6", goal=10, company=TWO)
    assert evening.store.totals() == {("played", "Ann"): 1, ("face", "2"): 1}
    [bests] = best_scores(evening.store.every_game()).values()
    assert [best.name for best in bests] == list(games_by_player(evening.store)) == ["Ann"]
