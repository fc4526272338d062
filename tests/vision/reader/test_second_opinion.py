import numpy as np
import pytest

from companion.vision.reader.marks import MARKS
from companion.vision.reader.second_opinion import pooled


def chances(of):
    return np.array([[of.get(mark, 0) for mark in MARKS]], float)


@pytest.mark.parametrize(
    ("first", "second", "both"),
    [
        ({"2": 1}, {"2": 0.4, "3": 0.6}, {"2": 0.7, "3": 0.3}),
        ({"2": 1}, {" ": 1}, {"2": 1}),
        ({"②": 1}, {" ": 0.9, "②": 0.1}, {" ": 0.9, "②": 0.1}),
        ({"②": 1}, {" ": 0.3, "②": 0.7}, {"②": 1}),
        ({"?": 1}, {"W": 1}, {"W": 1}),
        ({" ": 0.2, "?": 0.8}, {"w": 1}, {" ": 0.2, "w": 0.8}),
    ],
    ids=["glare", "pips stay a die", "a token", "a numeral", "a wild", "a faint wild"],
)
def test_what_the_second_model_has_a_say_on(first, second, both):
    assert pooled(chances(first), chances(second)) == pytest.approx(chances(both), abs=1e-9)
