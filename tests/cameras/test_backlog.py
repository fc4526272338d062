from itertools import accumulate
from unittest.mock import Mock

import pytest

from companion.cameras import backlog

LIVE = [1 / 30] * 60


@pytest.fixture
def passed(monkeypatch):
    """The indexes of the pictures that are passed on, when they come after these waits."""

    def passed(waits):
        monkeypatch.setattr(backlog, "time", Mock(monotonic=Mock(side_effect=accumulate(waits))))
        return list(backlog.without_backlog(range(len(waits))))

    return passed


@pytest.mark.parametrize(("haste", "stale"), [(1000, 102), (10, 113), (2, 204)])
def test_a_backlog_is_dropped_however_long_it_takes_to_deliver(passed, haste, stale):
    after = passed([*LIVE, 3.4, *[1 / 30 / haste] * stale, *LIVE])[60:]
    assert 60 + stale <= after[0] <= 60 + stale + 18


def test_a_stall_with_no_backlog_costs_a_moment(passed):
    assert len(passed([*LIVE, 2.5, *LIVE])) > 110


def test_a_camera_that_is_faster_after_a_stall_is_not_shut_out(passed):
    assert len(passed([*[0.1] * 60, 2, *LIVE])) > 80


@pytest.mark.parametrize("waits", [[1.5] * 9, [0.001, 0.001, 0.1] * 30, [*LIVE, 0.5, *[0.001] * 15]])
def test_a_slow_or_uneven_stream_loses_nothing(passed, waits):
    assert len(passed(waits)) == len(waits)
