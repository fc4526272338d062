from dataclasses import replace
from functools import cache

import pytest

from companion.rendering.rng import Rng
from companion.rendering.styles import Style
from companion.vision.crops import crop_of, named_face
from companion.vision.reader.network import Model
from companion.vision.reader.reader import Reader
from companion.vision.reader.taught import Taught
from companion.vision.tray.laid_dice import laid_dice
from tests.odd_dice import EDGE, PAW_FOR_SIX, SHIELD_FOR_ONE, photo

MODEL = Model.load()


@cache
def shown(style, face, answers):
    """A die with this face up for each answer, and named by it."""
    picture = photo(style, [face] * len(answers), Rng(1))
    poses = laid_dice(photo(style, [], Rng(1)), picture, MODEL)
    return [named_face(crop_of(picture, *each), MODEL) for each in zip(poses, answers, strict=True)]


def read(style, faces, named=()):
    reader = Reader(MODEL)
    reader.taught = Taught(named)
    return reader.read(photo(style, faces, Rng(2)), EDGE, len(faces))


@pytest.mark.parametrize(("style", "face"), [(PAW_FOR_SIX, 6), (SHIELD_FOR_ONE, 1)], ids=["paw", "shield"])
def test_a_logo_is_unknown_until_it_has_been_named_three_times(style, face):
    faces = [face, 3, face, 5, face]
    assert [die.unknown for die in read(style, faces).dice] == [each == face for each in faces]
    reading = read(style, faces, shown(style, face, str(face) * 3))
    assert (reading.faces, reading.sure) == (faces, True)


@pytest.mark.parametrize("answers", ["6", "61", "6161"])
def test_one_answer_or_answers_that_disagree_leave_a_doubt(answers):
    assert all(die.doubtful for die in read(PAW_FOR_SIX, [6, 6], shown(PAW_FOR_SIX, 6, answers)).dice)


def test_a_logo_teaches_nothing_about_pips_or_another_logo():
    named = shown(PAW_FOR_SIX, 6, "666")
    for style in (Style(), SHIELD_FOR_ONE):
        assert read(style, [1, 2, 3, 4, 5], named) == read(style, [1, 2, 3, 4, 5])


def test_pips_do_not_yield_to_a_logo_that_happens_to_look_like_them():
    logos = [replace(face, taken_for="?") for face in shown(Style(), 4, "111")]
    assert read(Style(), [4, 4], logos) == read(Style(), [4, 4])


def test_a_two_that_was_let_pass_for_a_six_is_asked_about_until_it_is_put_right():
    assert not read(Style(), [2, 4], shown(Style(), 2, "6")).sure
    reading = read(Style(), [2, 4], shown(Style(), 2, "62"))
    assert (reading.faces, reading.sure) == ([2, 4], True)
