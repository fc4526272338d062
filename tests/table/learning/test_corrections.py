from contextlib import closing
from dataclasses import replace

import pytest

from companion.referee.notation import parse_move
from companion.rendering.rng import Rng
from companion.rendering.styles import Style
from companion.store.records import Source
from companion.table.learning.corrections import CorrectionCrops, PicturedThrow
from companion.table.learning.learning import Learning
from companion.table.notices import Notices
from companion.table.updates import Updates
from companion.vision.reader.network import Model
from companion.vision.reader.reader import Reader
from tests.odd_dice import EDGE, photo

MODEL = Model.load()
PICTURE = photo(Style(), [2, 3, 6], Rng(1))
READING = Reader(MODEL).read(PICTURE, EDGE)
MISREAD = PicturedThrow(replace(READING, dice=(*READING.dice[:2], replace(READING.dice[2], face=5))), PICTURE)


@pytest.fixture
def learning(tmp_path):
    return Learning(tmp_path, Notices(tmp_path, Updates()))


@pytest.fixture
def corrections(evening, learning):
    evening.start("luck")
    with closing(CorrectionCrops(evening.table, learning)) as corrections:
        yield corrections


@pytest.fixture
def kept(corrections, learning):
    """The faces that are kept, once it is checked that only the misread die is."""

    def kept():
        corrections._worker.submit(int).result()
        crops = learning.crops.read(learning.crops.names())[0].values()
        shown = [Reader(MODEL).read(crop.picture, crop.edge).faces for crop in crops]
        assert shown in ([], [[6]])
        return "".join(crop.mark for crop in crops)

    return kept


def seen(evening, corrections):
    corrections.expect(MISREAD, evening.table.version)
    evening.table.play(parse_move("roll 2 3 5"), evening.table.version, Source.CAMERA)


def test_a_correction_is_kept_and_a_second_one_replaces_it(evening, corrections, kept):
    seen(evening, corrections)
    evening.play("roll 1 1 1")
    assert kept() == ""
    evening.correct(1, "roll 2 3 4")
    assert kept() == "4"
    evening.correct(1, "roll 2 3 6")
    assert kept() == "6"


def test_a_correction_is_kept_though_another_move_lands_at_once(evening, corrections, kept):
    seen(evening, corrections)
    evening.correct(1, "roll 2 3 6")
    evening.play("roll 1 1 1")
    assert kept() == "6"


def test_an_answer_is_kept_until_it_is_taken_back(evening, corrections, kept):
    corrections.expect(MISREAD, evening.table.version)
    evening.play("roll 2 3 6")
    corrections.expect(None, evening.table.version)
    assert kept() == "6"
    evening.table.undo(evening.table.version)
    evening.play("roll 2 3 4")
    assert kept() == ""


def test_a_wild_is_not_taught(evening, corrections, learning, tmp_path):
    evening.start("lcr", wild="yes")
    corrections.expect(MISREAD, evening.table.version)
    evening.play("roll 2 3 W")
    corrections._worker.submit(int).result()
    assert not list(tmp_path.rglob("*-W.png"))


def test_a_withdrawn_question_teaches_nothing(evening, corrections, kept):
    corrections.expect(MISREAD, evening.table.version)
    corrections.expect(None, evening.table.version)
    evening.play("roll 2 3 6")
    assert kept() == ""


@pytest.mark.parametrize("answer", ["roll 6 3 2", "roll 1 1 1"], ids=["reordered", "another throw"])
def test_an_answer_that_fits_no_die_teaches_nothing(evening, corrections, kept, answer):
    corrections.expect(MISREAD, evening.table.version)
    evening.play(answer)
    assert kept() == ""


def test_correcting_another_move_or_game_teaches_nothing(evening, corrections, kept):
    evening.play("roll 2 3 4")
    seen(evening, corrections)
    evening.correct(1, "roll 2 3 6")
    assert kept() == ""
    seen(evening, corrections)
    evening.start("luck", *["roll 2 3 5"] * 3)
    evening.correct(3, "roll 2 3 6")
    assert kept() == ""


def test_a_correction_that_is_undone_teaches_nothing(evening, corrections, kept):
    seen(evening, corrections)
    evening.correct(1, "roll 2 3 4")
    assert kept() == "4"
    evening.table.undo(evening.table.version)
    assert kept() == ""
