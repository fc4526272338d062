from dataclasses import replace

import pytest

from companion.referee.notation import parse_move
from companion.store.album import Album
from companion.store.records import Source
from companion.table.tutor import Tutor
from companion.training.chance import Chance
from companion.training.styles import Style
from companion.vision.network import Model
from companion.vision.reader import Reader
from companion.vision.watcher import Throw
from tests.odd_dice import EDGE, photo

MODEL = Model.load()
PICTURE = photo(Style(), [2, 3, 6], Chance(1))
READING = Reader(MODEL).read(PICTURE, EDGE)
MISREAD = Throw(0, replace(READING, dice=(*READING.dice[:2], replace(READING.dice[2], face=5))), PICTURE)


@pytest.fixture
def album(tmp_path):
    return Album(tmp_path)


@pytest.fixture
def tutor(evening, album):
    evening.start("luck")
    return Tutor(evening.table, album)


@pytest.fixture
def lessons(tutor, album):
    """The faces that are kept, once it is checked that each crop shows the die that it should."""

    def lessons():
        tutor.keep_lessons(MODEL)
        crops, _ = album.crops()
        shown = [Reader(MODEL).read(crop.picture, crop.edge).faces for crop in crops]
        assert shown in ([], [[2], [3], [6]])
        return "".join(crop.mark for crop in crops)

    return lessons


def seen(evening, tutor):
    evening.table.play(parse_move("roll 2 3 5"), evening.table.version, Source.CAMERA)
    tutor.played(MISREAD)


def correct(evening, number, move):
    evening.table.correct(number, parse_move(move), evening.table.version)


def test_a_correction_is_a_lesson_and_a_second_one_replaces_it(evening, tutor, lessons):
    seen(evening, tutor)
    evening.play("roll 1 1 1")
    assert lessons() == ""
    correct(evening, 1, "roll 2 3 4")
    assert lessons() == "234"
    correct(evening, 1, "roll 2 3 6")
    assert lessons() == "236"


def test_an_answer_is_a_lesson_until_it_is_taken_back(evening, tutor, lessons):
    tutor.asked(MISREAD)
    evening.play("roll 2 3 6")
    tutor.asked(None)
    assert lessons() == "236"
    evening.table.undo(evening.table.version)
    evening.play("roll 2 3 4")
    assert lessons() == ""


def test_a_withdrawn_question_teaches_nothing(evening, tutor, lessons):
    tutor.asked(MISREAD)
    tutor.asked(None)
    evening.play("roll 2 3 6")
    assert lessons() == ""


@pytest.mark.parametrize("answer", ["roll 6 3 2", "roll 1 1 1"], ids=["reordered", "another throw"])
def test_an_answer_that_fits_no_die_teaches_nothing(evening, tutor, lessons, answer):
    tutor.asked(MISREAD)
    evening.play(answer)
    assert lessons() == ""


def test_correcting_another_move_or_game_teaches_nothing(evening, tutor, lessons):
    evening.play("roll 2 3 4")
    seen(evening, tutor)
    correct(evening, 1, "roll 2 3 6")
    assert lessons() == ""
    seen(evening, tutor)
    evening.start("luck", *["roll 2 3 5"] * 3)
    correct(evening, 3, "roll 2 3 6")
    assert lessons() == ""
