import pytest
from scipy.stats import chisquare

from companion.cli.output import words
from companion.table.history.fairness import p_value, verdict_on


@pytest.mark.parametrize("counts", [[20] * 6, [15, 22, 18, 30, 19, 16], [10, 10, 10, 10, 10, 70]])
def test_the_test_agrees_with_scipy(counts):
    assert p_value(counts) == pytest.approx(chisquare(counts).pvalue)


@pytest.mark.parametrize(
    ("counts", "verdict"),
    [
        ([0] * 6, "Too few"),
        ([0, 0, 0, 0, 0, 119], "Too few"),
        ([18, 22, 19, 21, 17, 23], "They look fair"),
        ([12, 17, 18, 20, 20, 33], "They look a little uneven"),
        ([10, 10, 10, 10, 10, 70], "They do not look fair"),
    ],
)
def test_the_verdict_is_in_plain_words(counts, verdict):
    assert words(verdict_on(counts)).startswith(verdict)
