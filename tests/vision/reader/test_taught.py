from collections import Counter
from dataclasses import replace
from itertools import cycle

import numpy as np
import pytest

from companion.rendering.chance import Chance
from companion.rendering.styles import Style
from companion.training import checked_refit as checks
from companion.training import refitting
from companion.training.effort import Effort
from companion.training.evaluation import Verdict
from companion.vision.crops import crop_of, lacking, split
from companion.vision.reader.network import Model, Network
from companion.vision.reader.reader import Reader
from companion.vision.reader.search import MARKS
from companion.vision.reader.taught import Taught
from companion.vision.tray.laid_dice import laid_dice
from tests.odd_dice import EDGE, photo

STOCK = Model.load()
THROWN = photo(Style(), [2, 3, 4, 5, 6], Chance(1))
pytestmark = pytest.mark.filterwarnings("ignore:Got `batch_size`")  # So slight an effort fills no batch.
SLIGHT = Effort(renders=10, variations=60, passes=3, stock_set=3, views=2)


def always(network, answer):
    """A network of the same inputs and outputs that gives one answer, with these log-odds."""
    layer = np.zeros((len(network.layers[0]), network.layers[-1].shape[1]), np.float32)
    layer[-1, answer[0]] = answer[1]
    return Network((layer,))


def read_by(taught, stock=STOCK):
    return Reader(taught.upon(stock)).read(THROWN, EDGE)


@pytest.fixture(scope="module")
def crops():
    poses = laid_dice(photo(Style(), [], Chance(1)), THROWN, STOCK)
    in_order = poses[poses[:, 0, 2].argsort()]
    return 2 * [crop_of(THROWN, pose, mark) for pose, mark in zip(in_order, "23456", strict=True)]


def test_a_judge_that_claims_nothing_changes_nothing():
    assert read_by(Taught(judge=always(STOCK.judge, (0, 5)))) == Reader(STOCK).read(THROWN, EDGE)


def test_a_rival_claim_is_a_doubt_and_a_shy_judge_drops_it():
    rival = always(STOCK.judge, (MARKS.index("6"), 10))
    rival.layers[0][-1, 0] = 9.8
    taught = Taught(judge=rival)
    inputs = np.zeros((1, len(rival.layers[0]) - 1), np.float32)
    stock = STOCK._replace(judge=always(STOCK.judge, (MARKS.index("2"), 10)))
    assert np.exp(taught.upon(stock).judge(inputs)[0, [2, 6]]) == pytest.approx([0.45, 0.55], abs=0.01)
    assert np.array_equal(taught.shyer(4).upon(stock).judge(inputs), stock.judge(inputs))


def test_a_cautious_judge_that_agrees_takes_nothing_from_a_sure_one():
    sure, cautious = (always(STOCK.judge, (MARKS.index("2"), odds)) for odds in (10, 3))
    inputs = np.zeros((1, len(sure.layers[0]) - 1), np.float32)
    assert np.array_equal(Taught(judge=cautious).upon(STOCK._replace(judge=sure)).judge(inputs), sure(inputs))


@pytest.mark.parametrize(
    ("claims", "marks", "verdict"),
    [
        (" ", "23456", Verdict.NO_BETTER),
        ("6", "23456", Verdict.MISREADS),
        ("L", "L", Verdict.WORSE_ON_OTHERS),
    ],
)
def test_a_refit_is_turned_down(monkeypatch, crops, claims, marks, verdict):
    taught = Taught(judge=always(STOCK.judge, (MARKS.index(claims), 30)))
    monkeypatch.setattr(checks, "refitted", lambda *_: taught)
    labelled = [replace(crop, mark=mark) for crop, mark in zip(crops, cycle(marks))]
    outcome = checks.checked_refit(STOCK, STOCK, labelled, SLIGHT)
    assert (outcome.verdict, outcome.taught) == (verdict, None)


def test_a_finder_is_taught_when_the_stock_one_overlooks_the_dice(crops):
    *hidden, last = STOCK.finder.layers
    never = np.zeros_like(last)
    never[-1] = -5
    blind = STOCK._replace(finder=Network((*hidden, never)))
    assert not Reader(blind).read(THROWN, EDGE).dice
    taught = refitting.refitted(blind, crops, SLIGHT, Chance(1), lambda steps, name: steps)
    assert read_by(Taught(finder=taught.finder), blind).faces == [2, 3, 4, 5, 6]


def test_placers_are_taught_when_the_stock_ones_miss_the_faces(crops):
    """As they do when they shrink onto a large logo."""
    *hidden, last = STOCK.aligner.layers
    askew = last.copy()
    askew[-1, 0] += 3
    stock = STOCK._replace(aligner=Network((*hidden, askew)))
    assert Reader(stock).read(THROWN, EDGE).faces != [2, 3, 4, 5, 6]
    taught = refitting.refitted(stock, crops, SLIGHT, Chance(1), lambda steps, name: steps)
    assert read_by(taught._replace(judge=None), stock).faces == [2, 3, 4, 5, 6]


def test_every_face_has_a_crop_held_back_that_is_not_studied(crops):
    studied, held_back = split(crops)
    assert [crop.mark for crop in held_back] == list("23456")
    assert len(studied) + len(held_back) == len(crops)


@pytest.mark.parametrize(
    ("marks", "missing"),
    [("", "123456"), ("666", "12345"), ("123456" * 3, ""), ("LCR" * 3, "1"), ("123456" * 3 + "L", "LCR")],
)
def test_whole_dice_must_be_shown(marks, missing):
    assert lacking(Counter(marks)) == list(missing)
