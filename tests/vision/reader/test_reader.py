import json
from collections import Counter
from dataclasses import replace
from itertools import islice, product
from unittest.mock import Mock

import cv2
import numpy as np
import pytest

from benchmarks.printed_throws import throws
from companion.rendering.clutter import scatter_clutter
from companion.rendering.rng import Rng
from companion.rendering.styles import LETTERS, NUMBERED, STARRED, Style
from companion.rendering.surfaces import random_surface
from companion.vision.picture_files import load_picture
from companion.vision.reader.detections import detect
from companion.vision.reader.marks import NUMERALS, plain_mark
from companion.vision.reader.reader import Reader
from tests.odd_dice import PAW_FOR_SIX
from tests.pictures import EDGE, FONTS, Font, die, picture_of, row_of

PALE = (240, 240, 240)
RED = Style(body=(40, 35, 190), ink=PALE)
STYLES = {
    "white": Style(),
    "black": Style(body=(25, 25, 25), ink=PALE),
    "red": RED,
    "wooden": Style(body=(110, 170, 215), vein=(50, 90, 140), marbling=0.4, grain=6, gloss=0.1),
    "marbled": Style(body=(140, 60, 20), ink=PALE, vein=(160, 140, 60), marbling=0.7),
    "translucent": Style(body=(30, 120, 20), ink=PALE, clearness=0.3),
    "casino": Style(body=(30, 30, 170), ink=PALE, bevel=0.02, reach=0.87, spread=0.3, six_spread=(0.3, 0.3)),
    "asian": Style(ink=(150, 50, 20), red_marks="14", ace_radius=0.2, spread=0.19, level_two=True),
}

read = Reader().read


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


@pytest.mark.parametrize("error", [0.7, 1.4])
def test_the_letter_model_is_spared_a_size_that_is_told_badly(monkeypatch, error):
    monkeypatch.setattr("companion.vision.reader.reader.detect", spy := Mock(wraps=detect))
    reading = read(row_of("LCR1", Style(marks=LETTERS)), error * EDGE, 4)
    assert [call.args[1] for call in spy.call_args_list] == [error * EDGE, pytest.approx(EDGE, rel=0.22)]
    assert (reading.faces, reading.sure) == (["L", "C", "R", "."], True)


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
        right = sorted(reading.faces) == sorted(plain_mark(mark).replace("1", ".") for mark in marks)
        tally.update(right=right, wrong=reading.sure > right)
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


@pytest.mark.parametrize("trial", ["told", "counted", "blind", "miscounted"])
def test_no_hard_photo_is_sure_but_wrong(shared, trial):
    for label in map(json.loads, (shared / "hard-photos/labels.jsonl").read_text().splitlines()):
        size, count = label["die_px"] or 60, label.get("dice", len(label["faces"])) or 3
        told = {"told": (size, count), "counted": (None, count), "blind": (), "miscounted": (size, count + 1)}
        reading = read(load_picture(shared / "hard-photos" / label["file"]), *told[trial])
        is_right = trial != "miscounted" and sorted(reading.faces, key=str) == label["faces"]
        assert is_right or not reading.sure, label["file"]
        is_marked = reading.suspects or any(die.doubtful or die.leaning for die in reading.dice)
        is_miscounted = not reading.dice or told[trial][1:] not in ((), (len(reading.dice),))
        assert reading.sure or is_marked or is_miscounted, label["file"]
