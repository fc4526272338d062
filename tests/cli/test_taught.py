"""`read` and `watch` with the dice that were taught in a data folder."""

import json
from dataclasses import replace

import cv2
import pytest
from click.testing import CliRunner

from companion.cli import main
from companion.rendering.cube import resting
from companion.rendering.rng import Rng
from companion.rendering.simulated_table.toss import picture_of
from companion.rendering.simulated_table.tray import DIE_SIZE
from companion.store.crops import CropStore
from companion.table.setup.teaching import Teaching
from companion.vision.reader.network import Model
from tests.odd_dice import PAW_FOR_SIX, photo
from tests.videos import write_video
from tests.vision.watcher.films import FIVE, THREE, shifted

DICE = [replace(THREE, style=PAW_FOR_SIX, orientation=resting(PAW_FOR_SIX, "x", 1)), FIVE]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cv2.imwrite("paw.png", picture_of(DICE))
    teaching = Teaching(photo(PAW_FOR_SIX, [], Rng(1)), Model.load())
    CropStore(tmp_path / "data").add(teaching.crops_in(photo(PAW_FOR_SIX, [6, 6, 6], Rng(1)), "6"))
    return tmp_path / "data"


def run(command, *arguments):
    return CliRunner().invoke(main, [command, "--json", "--die-size", str(DIE_SIZE), *map(str, arguments)])


def last_answer(result):
    return json.loads(result.output.splitlines()[-1])


def test_a_picture_of_a_logo_is_read_only_with_the_folder(folder):
    stock, taught = (last_answer(run("read", *flags, "paw.png")) for flags in ([], ["--data-dir", folder]))
    assert (len(stock["unknown"]), stock["sure"]) == (1, False)
    assert ([die["face"] for die in taught["dice"]], taught["sure"]) == ([5, 6], True)


def test_so_is_a_film(folder):
    rolling = [picture_of(shifted(DICE, -gap)) for gap in (330, 270, 210, 130, 60, 20)]
    film = write_video(folder.parent / "paw.avi", [picture_of([])] * 15 + rolling + [picture_of(DICE)] * 15)
    stock, taught = (last_answer(run("watch", *flags, film)) for flags in ([], ["--data-dir", folder]))
    assert (stock["sure"], taught["sure"], taught["faces"]) == (False, True, [5, 6])


def test_a_damaged_crop_is_named_and_left_where_it_is(folder):
    (damaged := folder / "dice/000009-6.png").write_bytes(b"junk")
    result = run("read", "--data-dir", folder, "paw.png")
    assert "000009-6.png is damaged" in result.output
    assert (last_answer(result)["sure"], damaged.read_bytes()) == (True, b"junk")


def test_a_folder_that_is_not_there_is_refused(tmp_path):
    result = run("read", "--data-dir", tmp_path / "mistyped", "paw.png")
    assert (result.exit_code, "mistyped" in result.output) == (2, True)
