"""The labels of a film, with the watcher's part acted."""

import numpy as np
import pytest

from companion.messages import Refusal
from companion.referee.notation import parse_move
from companion.store.records import Source
from companion.table.footage.recorder import Recorder
from companion.table.updates import Updates
from companion.vision.watcher.evidence import State

STATES = {".": State.READY, "h": State.HAND, "r": State.ROLLING}
THROW = "..hhrrr..."  # The dice rest from its frame 6, the last that differs from the one before.


@pytest.fixture
def recorder(evening):
    recorder = Recorder(evening.table, Updates())
    recorder.switch(True)
    return recorder


@pytest.fixture
def film(evening, recorder):
    """Shows a frame for each letter, at ten a second, and then the camera plays the moves."""

    def film(states, *moves):
        for state in states:
            evening.seconds += 0.1
            recorder.keep(np.zeros((8, 8, 3), np.uint8), evening.seconds, STATES[state])
        for move in moves:
            evening.table.play(parse_move(move), evening.table.version, Source.CAMERA)

    return film


def throws(recorder, *fields):
    return [tuple(getattr(throw, field) for field in fields) for throw in recorder.film().labels()["throws"]]


def test_each_throw_has_its_seat_its_moves_its_taps_and_its_frames(evening, recorder, film):
    evening.start("yatzy")
    film(THROW, "roll 6 2 6 3 1"), film(THROW, "keep 6 6", "roll 4 6 1")
    evening.play("keep 6 6 6"), film(THROW), evening.play("roll 2 1", "pick sixes")
    film(THROW, "roll 1 2 3 4 5")
    assert throws(recorder, "seat", "source", "moves", "taps", "rest_frame", "until_frame") == [
        (1, "camera", ["roll 1 2 3 6 6"], [], 6, 11),
        (1, "camera", ["keep 6 6", "roll 1 4 6"], ["keep 6 6 6"], 16, 21),
        (1, "tablet", ["roll 1 2"], ["pick sixes"], 26, 31),
        (2, "camera", ["roll 1 2 3 4 5"], [], 36, 39),
    ]


def test_a_keep_that_had_to_be_asked_for_belongs_to_the_throw(evening, recorder, film):
    evening.start("yatzy")
    film(THROW, "roll 6 6 1 2 3"), film(THROW), evening.play("keep 6 6"), film(".", "roll 1 1 1")
    assert throws(recorder, "moves")[-1] == (["keep 6 6", "roll 1 1 1"],)


def test_the_odd_die_stays_last(evening, recorder, film):
    evening.start("odd-colour")
    film(THROW, "roll 5 4 1")
    assert throws(recorder, "moves") == [(["roll 5 4 1"],)]


def test_moves_from_before_the_film_lead_up_to_it(evening, recorder, film):
    recorder.switch(False), evening.start("pig", "roll 2"), recorder.switch(True)
    film(THROW, "roll 3"), film("." * 305), evening.play("stop"), film(THROW, "roll 4")
    labels = recorder.film().labels()
    assert labels["before"] == ["roll 2", "roll 3"]
    assert throws(recorder, "seat", "moves", "taps") == [(1, [], ["stop"]), (2, ["roll 4"], [])]


def test_a_move_that_is_taken_back_is_gone_and_one_that_is_redone_is_where_it_was(evening, recorder, film):
    table = evening.table
    evening.start("pig")
    film(THROW, "roll 2"), film(THROW, "roll 3"), film(THROW, "roll 4"), film("....")
    for change in (table.undo, table.undo, table.undo, table.redo, table.redo):
        change(table.version)
    assert throws(recorder, "moves", "rest_frame") == [(["roll 2"], 6), (["roll 3"], 16)]
    film(THROW, "roll 4")
    assert throws(recorder, "moves", "rest_frame")[-1] == (["roll 4"], 40)


def test_corrected_and_inserted_moves_stand_as_they_do_now(evening, recorder, film):
    evening.start("pig")
    film(THROW, "roll 2"), film(THROW, "roll 3"), film(THROW, "roll 4"), film(THROW)
    evening.correct(1, "roll 5")
    evening.correct(2, may_drop=0)
    assert throws(recorder, "seat", "moves", "rest_frame") == [
        (1, ["roll 5"], 6),
        (2, ["stop", "roll 3"], 16),
        (2, ["roll 4"], 26),
    ]


def test_nothing_is_kept_in_a_pause_and_the_rate_is_not_lowered_by_it(evening, recorder, film):
    evening.start("pig")
    film("..."), evening.table.pause(True), film("." * 50), evening.table.pause(False), film("..")
    labels = recorder.film().labels()
    assert (labels["fps"], labels["seconds"]) == (10, [0, 0.1, 0.2, 5.3, 5.4])


def test_nothing_is_kept_while_the_dice_are_secret(evening, recorder, film):
    evening.start("bluff-1")
    film(THROW)
    with pytest.raises(Refusal, match="Nothing has been kept"):
        recorder.film()


def test_a_new_game_is_a_new_film(evening, recorder, film):
    evening.start("pig"), film(THROW, "roll 2"), evening.start("lcr"), film("..")
    assert (len(recorder.film().frames), throws(recorder)) == (2, [])
