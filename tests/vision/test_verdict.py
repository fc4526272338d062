import numpy as np
import pytest

from companion.vision.poses import placed
from companion.vision.search import MARKS
from companion.vision.sightings import Sighting
from companion.vision.verdict import SURE, at_a_guessed_size, weigh

EDGE = 40


def sighting(mark, confidence, x=0, y=0):
    chances = np.zeros(len(MARKS))
    chances[[0, MARKS.index(mark)]] = 1 - confidence, confidence
    return Sighting(placed(0, EDGE, x * EDGE, y * EDGE), chances)


@pytest.mark.parametrize(
    ("x", "y", "is_complete"),
    [(0, 0.7, True), (0, -0.7, False), (0, 1.1, False), (3, 0.7, False)],
    ids=["its side", "perhaps its true top", "a neighbour", "far off"],
)
def test_half_a_sighting_spoils_a_reading_unless_it_is_the_side_of_a_plain_die(x, y, is_complete):
    verdict = weigh([sighting("5", 0.99), sighting("3", 0.6, x, y)], EDGE, expected=1, letters=False)
    assert ([die.mark for die in verdict.dice], verdict.is_complete) == (["5"], is_complete)


@pytest.mark.parametrize(
    ("confidence", "edges_across", "is_sure"),
    [(0.98, 10, True), (0.98, 1.5, False), (0.9999, 1.5, True)],
    ids=["a die on a table", "coins that lie like pips", "a plain close-up"],
)
def test_what_fills_the_picture_must_be_plainer_if_its_size_is_a_guess(confidence, edges_across, is_sure):
    (die,) = at_a_guessed_size([sighting("5", confidence)], int(edges_across * EDGE))
    assert (die.confidence >= SURE) == is_sure
