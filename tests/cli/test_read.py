import json

import cv2
import numpy as np
import pytest
from click.testing import CliRunner
from PIL import Image

from companion.cli import main
from companion.vision.reader.reader import Reader
from companion.vision.reader.reading import Die, Reading, Suspect
from tests.odd_dice import PAW_FOR_SIX
from tests.pictures import EDGE, row_of

ORIENTATION = 0x0112


@pytest.fixture(autouse=True)
def photo(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    image = Image.fromarray(row_of("246")[..., ::-1].copy())
    image.save("dice.png")
    return image


def read(*arguments):
    result = CliRunner().invoke(main, ["read", "--json", *map(str, arguments)], catch_exceptions=False)
    return result.exit_code, [json.loads(line) for line in result.output.splitlines() if line[:1] == "{"]


def faces(answer):
    return [die["face"] for die in answer["dice"]]


def on_its_side(image, path):
    exif = Image.Exif()
    exif[ORIENTATION] = 6
    image.rotate(90, expand=True).save(path, exif=exif)


SAVED = {
    "plain.jpg": lambda image, path: image.save(path),
    "progressive.JPEG": lambda image, path: image.save(path, progressive=True),
    "turned.jpg": on_its_side,
    "print.jpg": lambda image, path: image.convert("CMYK").save(path),
    "grey.png": lambda image, path: image.convert("L").save(path),
    "deep.png": lambda image, path: cv2.imwrite(path, np.asarray(image.convert("L"), np.uint16) * 257),
    "alpha.png": lambda image, path: image.convert("RGBA").save(path),
    "palette.png": lambda image, path: image.quantize().save(path),
    "tärningar på bordet.webp": lambda image, path: image.save(path),
    "misnamed.png": lambda image, path: image.save(path, "JPEG"),
}


@pytest.mark.parametrize("name", SAVED)
def test_pictures_as_they_are_saved(photo, name):
    SAVED[name](photo, name)
    status, [answer] = read("--die-size", EDGE, name)
    assert (status, answer["file"], faces(answer), answer["sure"]) == (0, name, [2, 4, 6], True)
    assert answer["dice"][0]["x"] == pytest.approx(80, abs=4)


def test_a_logo_is_listed_apart():
    cv2.imwrite("logo.png", row_of("4x2", PAW_FOR_SIX))
    status, [plain, logo] = read("dice.png", "logo.png")
    assert (status, plain["unknown"], faces(logo), logo["sure"]) == (0, [], [4, 2], False)
    assert [die["x"] for die in logo["unknown"]] == [pytest.approx(80 + 2 * EDGE, abs=4)]


def test_a_count_that_is_not_met_is_named():
    result = CliRunner().invoke(main, ["read", "--dice", "4", "dice.png"])
    assert result.output == "dice.png: 2 4 6 (not sure: 4 dice were expected)\n"


def test_a_suspect_is_listed_named_and_ringed(monkeypatch):
    reading = Reading((Die(2, 80, 120, 48, 1),), False, (Suspect(500, 120, 48, 0.3),))
    monkeypatch.setattr(Reader, "read", lambda *_: reading)
    _, [answer] = read("--annotate", ".", "dice.png")
    assert answer["suspects"] == [{"x": 500, "y": 120, "size": 48, "confidence": 0.3}]
    assert "another die at x 500, y 120" in CliRunner().invoke(main, ["read", "dice.png"]).output
    assert cv2.absdiff(cv2.imread("dice-read.jpg"), cv2.imread("dice.png"))[120, 450:].max() > 100


def test_a_phone_picture_at_full_size(photo):
    photo.crop((0, 0, 320, 240)).resize((4032, 3024)).save("large.jpg")
    assert faces(read("large.jpg")[1][0]) == [2, 4, 6]


def test_a_vast_photo_is_told_and_answered_in_its_own_pixels(photo):
    photo.crop((0, 0, 320, 240)).resize((8000, 6000)).save("vast.jpg")
    [small], [vast] = read("--die-size", EDGE, "dice.png")[1], read("--die-size", 25 * EDGE, "vast.jpg")[1]
    assert (faces(vast), vast["sure"]) == ([2, 4, 6], True)
    for key in ("x", "y", "size"):
        expected = [25 * die[key] for die in small["dice"]]
        assert [die[key] for die in vast["dice"]] == pytest.approx(expected, abs=100)


def test_a_suspect_in_a_vast_photo_is_placed_in_its_own_pixels(monkeypatch):
    Image.new("L", (5000, 4000)).save("vast.jpg")
    monkeypatch.setattr(Reader, "read", lambda *_: Reading((), False, (Suspect(500, 120, 48, 0.3),)))
    assert read("vast.jpg")[1][0]["suspects"] == [{"x": 1000, "y": 240, "size": 96, "confidence": 0.3}]


@pytest.mark.parametrize("name", ["exif-gps.jpg", "exif-resolution.jpg"])
def test_sloppy_exif_is_no_hindrance(shared, name):
    status, [answer] = read(shared / "odd-files" / name)
    assert (status, sorted(faces(answer))) == (0, [1, 6, 6])


def test_bad_files_are_named_and_the_rest_are_read(photo, tmp_path):
    photo.save("whole.jpg")
    (tmp_path / "cut.jpg").write_bytes((tmp_path / "whole.jpg").read_bytes()[:2000])
    (tmp_path / "empty.jpg").touch()
    (tmp_path / "text.jpg").write_text("no picture")
    (tmp_path / "iphone.jpg").write_bytes(b"\0\0\0\x18ftypheic\0\0\0\0mif1heic")
    Image.new("1", (9000, 9000)).save("huge.png")
    causes = {
        "cut.jpg": "cut short",
        "empty.jpg": "empty",
        "text.jpg": "not a JPEG",
        "iphone.jpg": "HEIC",
        "huge.png": "too large",
        "gone.jpg": "no such file",
        ".": "folder",
    }
    status, [*refused, last] = read(*causes, "dice.png")
    assert (status, faces(last)) == (1, [2, 4, 6])
    for answer, cause in zip(refused, causes.values(), strict=True):
        assert cause in answer["error"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_jobs_are_answered_in_order(tmp_path, encoding):
    jobs = '{"file": "dice.png", "die_size": 48, "dice": 3}\r\n\r\noops\r\n{"file": "dice.png", "dice": 4}'
    (tmp_path / "jobs").write_bytes(jobs.encode(encoding))
    status, [counted, junk, miscounted] = read("--jobs", "jobs")
    assert (status, counted["sure"], miscounted["sure"]) == (1, True, False)
    assert "Line 3" in junk["error"]


def test_a_job_nested_without_end_is_refused_and_the_next_is_read(tmp_path):
    (tmp_path / "jobs").write_text('{"x":' + "[" * 100_000 + '\n{"file": "dice.png", "die_size": 48}')
    status, [nested, plain] = read("--jobs", "jobs")
    assert (status, len(plain["dice"])) == (1, 3)
    assert "Line 1 is not a job" in nested["error"]


def test_annotating_overwrites_nothing(tmp_path):
    read("--annotate", ".", "dice.png", "dice.png")
    assert sorted(path.name for path in tmp_path.iterdir()) == [
        "dice-read-2.jpg",
        "dice-read.jpg",
        "dice.png",
    ]
    assert cv2.absdiff(cv2.imread("dice-read.jpg"), cv2.imread("dice.png")).max() > 100


@pytest.mark.parametrize("arguments", [[], ["--die-size", "nan", "dice.png"], ["--dice", -1, "dice.png"]])
def test_wrong_usage(arguments):
    assert read(*arguments) == (2, [])


def test_a_model_of_another_format_is_refused():
    np.savez("old.npz", **{"finder.0": np.zeros((2, 2))})
    result = CliRunner().invoke(main, ["read", "--model", "old.npz", "dice.png"])
    assert result.exit_code == 1
    assert "`dice-companion train` makes a new one" in result.output
    assert "dice.png" not in result.output
