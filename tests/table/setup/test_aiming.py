"""What somebody who aims the camera is told."""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from companion.rendering.rng import Rng
from companion.rendering.styles import Style
from companion.table.setup import aiming
from companion.vision.reader.reader import Reader
from tests.odd_dice import photo

TRAY = photo(Style(), (3, 4, 6), Rng(3))


def sight_of(pictures, read):
    loop = SimpleNamespace(whole_picture=iter(pictures).__next__)
    aim = aiming.Aiming(loop, SimpleNamespace(reader=SimpleNamespace(read=read)))
    return [aim.look() for _ in pictures][-1]


@pytest.mark.parametrize(
    ("squareness", "sure", "advice"),
    [(0.6, True, ""), (0.6, False, "from the side"), (1, False, "hard to read")],
)
def test_it_is_ready_if_it_reads_well_and_else_has_advice(squareness, sure, advice):
    reading = Reader().read(TRAY)
    reading = replace(reading, dice=[replace(die, squareness=squareness) for die in reading.dice], sure=sure)
    sight = sight_of([TRAY, TRAY.copy()], lambda _: reading)
    assert sight.is_ready == sure
    assert [advice in str(each) for each in sight.advice] == [True] * (not sure)


def test_a_picture_that_is_never_still_gets_advice(monkeypatch):
    shaken = [np.roll(TRAY, 40 * step, axis=1) for step in range(3)]
    assert not sight_of(shaken, None).advice
    monkeypatch.setattr(aiming, "RESTLESS_SECONDS", 0)
    assert "keeps moving" in str(sight_of(shaken, None).advice[0])
