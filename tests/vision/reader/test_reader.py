import json
from collections import Counter
from dataclasses import replace
from itertools import islice, product
from unittest.mock import Mock

import cv2
import numpy as np
import pytest

from benchmarks.mishaps import MIDDLE, burnt_out, dice_in_glare, leaning_dice
from benchmarks.printed_throws import throws
from companion.rendering import clutter
from companion.rendering.brush import Brush
from companion.rendering.clutter import scatter_clutter
from companion.rendering.cube import Light, draw_dice, rotation
from companion.rendering.rng import Rng
from companion.rendering.styles import LETTERS, NUMBERED, STARRED, WITH_A_W, WITH_A_WILD, Style
from companion.rendering.surfaces import random_surface
from companion.vision.picture_files import load_picture
from companion.vision.reader.detections import detect
from companion.vision.reader.marks import NUMERALS, plain_mark
from companion.vision.reader.reader import Reader
from tests.odd_dice import PAW_FOR_SIX
from tests.pictures import EDGE, FONTS, RED, STYLES, Font, die, picture_of, row_of

read = Reader().read


def is_sure_or_shows_why(reading, count):
    is_marked = reading.suspects or any(die.doubtful or die.leaning for die in reading.dice)
    return reading.sure or is_marked or not reading.dice or count not in (None, len(reading.dice))


@pytest.mark.parametrize("style", STYLES.values(), ids=STYLES)
def test_every_face_of_what_people_own(style):
    reading = read(row_of("123456", style), EDGE, 6)
    assert (reading.faces, reading.sure) == ([1, 2, 3, 4, 5, 6], True)


def test_white_dice_on_white_paper():
    assert read(row_of("631", table=(225, 228, 230)), EDGE, 3).faces == [6, 3, 1]


def test_dice_that_touch():
    assert read(row_of("66245", apart=1.02), EDGE, 5).faces == [6, 6, 2, 4, 5]


def test_a_small_die_among_large_ones():
    assert read(picture_of(die(5, 0), die(3, 1, edge=0.68 * EDGE), die(2, 2)), EDGE, 3).faces == [5, 3, 2]


@pytest.mark.parametrize("edge", [20, 60])
def test_place_and_size_are_found_unaided(edge):
    reading = read(row_of("45", edge=edge))
    assert reading.faces == [4, 5]
    assert [(d.x, d.y, d.size) for d in reading.dice] == [
        pytest.approx((x, 120, edge), abs=edge / 8) for x in (80, 80 + 2 * EDGE)
    ]


@pytest.mark.parametrize("expected", [2, 4])
def test_the_count_neither_drops_a_die_nor_invents_one(expected):
    reading = read(row_of("145"), EDGE, expected)
    assert (reading.faces, reading.sure) == ([1, 4, 5], False)


def test_a_die_under_a_finger_is_asked_about_or_right():
    asked = 0
    for face, tip in product(range(1, 7), (-14, -6, 2)):
        picture = row_of(f"2{face}5")
        cv2.line(picture, (176, 142 + tip), (176, 300), (120, 150, 205), 44, cv2.LINE_AA)
        reading = read(picture, EDGE, 3)
        assert [d.face for d in reading.dice if not d.doubtful] in ([2, 5], [2, face, 5])
        asked += not reading.sure
    assert asked


def test_a_die_that_leans_is_not_sure():
    reading = read(picture_of(die(2, 0), die(5, 1, lean=41), die(3, 2)), EDGE, 3)
    assert ([d.leaning for d in reading.dice], reading.sure) == ([False, True, False], False)


def test_most_dice_that_lean_by_34_degrees_are_asked_about():
    assert sum(read(picture, EDGE, 3).sure for picture in leaning_dice()) <= 18  # Of 48.


def test_from_a_low_camera_no_side_is_taken_for_a_top():
    sure = 0
    for face, degrees in product(range(1, 7), (50, 55, 60)):
        view = rotation(-np.radians(degrees))
        cubes = [replace(die(each, place), view=view) for place, each in enumerate((face, 7 - face, face))]
        reading = read(picture_of(*cubes), EDGE, 3)
        assert reading.faces == [face, 7 - face, face] or not reading.sure
        sure += reading.sure
    assert sure >= 9


@pytest.mark.parametrize(("columns", "faces"), [(slice(2, 4), [4]), (slice(4, 12), [5, 6]), (slice(0), [])])
def test_only_the_part_that_is_asked_for_is_read(columns, faces):
    within = np.zeros((3, 12), bool)
    within[1, columns] = True
    assert read(row_of("3456"), EDGE, within=within).faces == faces


def test_the_odd_colour():
    reading = read(picture_of(die(2, 0), die(4, 1, RED), die(4, 2)), EDGE, 3)
    assert [d.odd for d in reading.dice] == [False, True, False]


@pytest.mark.parametrize("font", [f for f in FONTS if f.stem.endswith("-Bold")], ids=lambda font: font.stem)
def test_letters_in_a_font_that_training_never_saw(font):
    reading = read(row_of("LCR1", Style(marks=LETTERS, typeface=Font(font))), EDGE, 4)
    assert (reading.faces, reading.sure) == (["L", "C", "R", "."], True)


@pytest.mark.parametrize("font", [f for f in FONTS if f.stem.endswith("-Bold")], ids=lambda font: font.stem)
def test_numerals_in_a_font_that_training_never_saw(font):
    reading = read(row_of(NUMERALS, replace(RED, marks=NUMBERED, typeface=Font(font))), EDGE, 6)
    assert reading.faces == [1, 2, 3, 4, 5, 6]
    assert sum(die.doubtful for die in reading.dice) <= 1


@pytest.mark.parametrize("told", [(EDGE, 3), (None, 3), (None, None), (EDGE, 2)])
def test_a_die_with_a_logo_is_neither_read_nor_left_out(told):
    reading = read(row_of("4x2", PAW_FOR_SIX), *told)
    assert (list(map(str, reading.dice)), reading.sure) == (["4", "?", "2"], False)


def test_a_logo_among_letters_is_unknown():
    letters = Style(marks=LETTERS)
    reading = read(picture_of(die("L", 0, letters), die("x", 1, PAW_FOR_SIX), die("R", 2, letters)), EDGE, 3)
    assert (list(map(str, reading.dice)), reading.sure) == (["L", "?", "R"], False)


def test_glare_is_seen_through_or_asked_about():
    readings = [read(row_of("2345", replace(RED, glare=0.9, seed=seed)), EDGE, 4) for seed in range(20)]
    assert {tuple(reading.faces) for reading in readings if reading.sure} == {(2, 3, 4, 5)}


def test_a_die_that_glare_has_partly_burnt_out_is_seldom_a_sure_mistake():
    readings = [(read(picture, EDGE, 3), faces) for picture, faces in dice_in_glare()]
    assert sum(reading.sure and reading.faces != faces for reading, faces in readings) <= 1  # Of 48.


def test_every_face_that_fits_what_the_glare_has_left_stays_possible():
    picture = burnt_out(row_of("253", apart=1.5), MIDDLE - EDGE * (0.3 + 0.2j), radius=0.5 * EDGE)
    left, burnt, right = read(picture, EDGE, 3).dice
    assert (burnt.doubtful, left.rivals, right.rivals) == (True, (), ())
    assert 5 in burnt.possible_faces
    assert len(burnt.possible_faces) > 2


def test_a_close_two_on_a_translucent_die_is_no_one():
    for seed in range(20):
        style = replace(RED, clearness=0.5, spread=0.16, six_spread=(0.16, 0.22), reach=0.7, seed=seed)
        reading = read(row_of("424", style), EDGE, 3)
        assert reading.faces == [4, 2, 4] or not reading.sure


@pytest.mark.parametrize("marks", [WITH_A_W, WITH_A_WILD], ids=["the letter", "the word"])
@pytest.mark.parametrize("font", [f for f in FONTS if f.stem.endswith("-Bold")], ids=lambda font: font.stem)
def test_a_wild(font, marks):
    reading = read(row_of(f"L{marks[-1]}1", Style(marks=marks, typeface=Font(font))), EDGE, 3)
    assert (reading.faces, reading.sure) == (["L", "W", "."], True)


@pytest.mark.parametrize("marks", [WITH_A_W, WITH_A_WILD], ids=["the letter", "the word"])
def test_a_wild_among_dots_shows_that_they_are_letter_dice(marks):
    reading = read(row_of(f"1{marks[-1]}1", Style(marks=marks)), EDGE, 3)
    assert (reading.faces, reading.sure) == ([".", "W", "."], True)


@pytest.mark.parametrize("thing", ["_number_tokens", "_counters", "_clock", "_packaging"])
def test_the_things_of_a_board_game_are_no_dice(thing):
    right = invented = 0
    for seed in range(10):
        picture, rng = picture_of(), Rng(78, seed)
        getattr(clutter, thing)(Brush(picture, 450 + 120j, EDGE * np.exp(1j * seed)), rng)
        draw_dice(picture, [die(3, 0), die(5, 1)], Light())
        right += read(picture, EDGE).faces == [3, 5]
        invented += read(picture, EDGE, 3).sure
    assert right >= 8
    assert invented <= 1  # A white counter with a dark middle is very like a 1.


@pytest.mark.parametrize("error", [0.7, 1.4])
def test_the_letter_search_is_spared_a_size_that_is_told_badly(monkeypatch, error):
    monkeypatch.setattr("companion.vision.reader.reader.detect", spy := Mock(wraps=detect))
    reading = read(row_of("LCR1", Style(marks=LETTERS)), error * EDGE, 4)
    assert (reading.faces, reading.sure) == (["L", "C", "R", "."], True)
    assert [call.args[1] for call in spy.call_args_list] == [error * EDGE, pytest.approx(EDGE, rel=0.22)]


@pytest.mark.parametrize(("left", "doubts"), [(60, [False, False]), (76, [True, False])])
def test_a_letter_that_the_edge_of_the_picture_cuts_is_in_doubt(left, doubts):
    reading = read(row_of("RL", Style(marks=LETTERS))[:, left:], EDGE, 2)
    assert ([die.doubtful for die in reading.dice], reading.sure) == (doubts, not any(doubts))


def test_a_star_is_the_centre():
    assert read(row_of("*1", Style(marks=STARRED)), EDGE, 2).faces == ["C", "."]


def test_a_lone_dot_is_a_one_unless_the_set_is_known():
    assert read(row_of("1"), EDGE).faces == [1]
    assert read(row_of("1"), EDGE, letters=True).faces == ["."]


def test_a_letter_among_pips_is_in_doubt():
    reading = read(picture_of(die(5, 0), die("R", 1, Style(marks=LETTERS)), die(3, 2)), EDGE, 3)
    assert [(d.face, d.doubtful) for d in reading.dice] == [(5, False), ("R", True), (3, False)]


def test_no_clutter_but_dominoes_is_a_sure_die(monkeypatch):
    monkeypatch.setattr("companion.rendering.clutter._domino", lambda brush, rng: None)
    for seed in range(30):
        picture = random_surface(rng := Rng(77, seed), 320, EDGE)
        scatter_clutter(picture, rng, EDGE, 5)
        assert not read(picture, EDGE, 1).sure, seed


@pytest.mark.parametrize("shape", [(1, 1), (2, 900), (900, 2), (40, 40)])
@pytest.mark.parametrize("die_size", [None, 1, 40, 100_000])
def test_any_shape_of_picture(shape, die_size):
    reading = read(np.zeros((*shape, 3), np.uint8), die_size, 1)
    assert (reading.dice, reading.sure) == ((), False)


def test_letter_dice_in_harsh_scenes():
    tally = Counter()
    for picture, die_size, marks in islice(throws(), 150):
        reading = read(picture, die_size, len(marks), letters=True)
        right = sorted(reading.faces, key=str) == sorted(plain_mark(mark).replace("1", ".") for mark in marks)
        tally.update(right=right, wrong=reading.sure > right)
        assert is_sure_or_shows_why(reading, len(marks))
    assert tally["right"] >= 137  # Other processors round differently, by two or three throws.
    assert tally["wrong"] == 0


def test_real_photos_from_overhead(shared):
    tally = Counter()
    for label in map(json.loads, (shared / "photos/labels.jsonl").read_text().splitlines()):
        if label["group"] == "overhead":
            reading = read(
                load_picture(shared / "photos" / label["file"]), label["die_px"], len(label["faces"])
            )
            right = sorted(reading.faces, key=str) == label["faces"]
            tally.update(photos=1, right=right, hands_free=right and reading.sure, wrong=reading.sure > right)
    assert tally["right"] >= 0.98 * tally["photos"]
    assert tally["hands_free"] >= 0.95 * tally["photos"]
    assert tally["wrong"] == 0


@pytest.mark.parametrize("folder", ["hard-photos", "new-photos"])
@pytest.mark.parametrize("trial", ["told", "counted", "blind", "miscounted"])
def test_no_hard_photo_is_sure_but_wrong_and_every_doubt_is_shown(shared, folder, trial):
    for label in map(json.loads, (shared / folder / "labels.jsonl").read_text().splitlines()):
        size, count = label["die_px"] or 60, label.get("dice", len(label["faces"])) or 3
        told = {"told": (size, count), "counted": (None, count), "blind": (None, None)}
        size, count = told.get(trial, (size, count + 1))
        reading = read(load_picture(shared / folder / label["file"]), size, count)
        is_right = trial != "miscounted" and sorted(reading.faces, key=str) == label["faces"]
        assert is_right or not reading.sure, label["file"]
        assert is_sure_or_shows_why(reading, count), label["file"]


@pytest.mark.parametrize(
    ("file", "size", "count", "faces"),
    [
        ("new-photos/mdziardziel/1113-202024.jpg", 84, 5, [2, 4, 4, 4, 4]),
        ("new-photos/piter104/5.jpg", 130, 4, [1, 3, 4]),
        ("odd-files/glare.jpg", None, 3, [1, 2, 3]),
    ],
    ids=["a translucent 2", "a recycling mark", "glare"],
)
def test_what_is_easily_mistaken_is_in_doubt_and_the_truth_stays_possible(shared, file, size, count, faces):
    reading = read(load_picture(shared / file), size, count)
    assert (sum(die.doubtful for die in reading.dice), reading.sure) == (1, False)
    real = [die for die in reading.dice if count == len(faces) or not die.doubtful]
    assert faces in map(sorted, product(*(die.possible_faces for die in real)))
