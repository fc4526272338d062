import numpy as np
import pytest

from companion.vision.reader.detections import Detection
from companion.vision.reader.marks import MARKS
from companion.vision.reader.poses import placed
from companion.vision.reader.selection import SURE, at_a_guessed_size, select

EDGE = 40


def detection(mark, confidence, x=0, y=0):
    chances = np.zeros(len(MARKS))
    chances[[0, MARKS.index(mark)]] = 1 - confidence, confidence
    return Detection(placed(0, EDGE, x * EDGE, y * EDGE), chances.tolist())


@pytest.mark.parametrize(
    ("x", "y", "is_complete"),
    [(0, 0.7, True), (0, -0.7, False), (0, 1.1, False), (3, 0.7, False)],
    ids=["its side", "perhaps its true top", "a neighbour", "far off"],
)
def test_half_a_sighting_spoils_a_reading_unless_it_is_the_side_of_a_plain_die(x, y, is_complete):
    selection = select([detection("5", 0.99), detection("3", 0.6, x, y)], EDGE, expected=1, letters=False)
    assert ([die.mark for die in selection.dice], selection.is_complete) == (["5"], is_complete)


@pytest.mark.parametrize(
    ("confidence", "edges_across", "is_sure"),
    [(0.98, 10, True), (0.98, 1.5, False), (0.9999, 1.5, True)],
    ids=["a die on a table", "coins that lie like pips", "a plain close-up"],
)
def test_what_fills_the_picture_must_be_plainer_if_its_size_is_a_guess(confidence, edges_across, is_sure):
    (die,) = at_a_guessed_size([detection("5", confidence)], int(edges_across * EDGE))
    assert (die.confidence >= SURE) == is_sure
