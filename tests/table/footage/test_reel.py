import cv2
import numpy as np
import pytest

from companion.table.footage import reel
from companion.table.footage.reel import KeptFrame, Reel
from companion.vision.watcher.evidence import State

NOISE = np.random.default_rng(0).integers(0, 256, (48, 64, 3), np.uint8)


def filled(times, picture=NOISE):
    kept = Reel()
    for seconds in times:
        if kept.is_due(seconds):
            kept.add(KeptFrame(kept.encoded(picture), seconds, State.READY))
    return list(kept.frames)


def test_only_the_last_half_minute_is_kept():
    assert [frame.seconds for frame in filled(range(100))] == list(range(69, 100))


@pytest.mark.parametrize(("times", "kept"), [([1, 2, 3, 4, 2], [2]), ([1, 2, 99], [99]), ([1, 1, 2], [1, 2])])
def test_a_clock_that_leaps_or_goes_back_starts_the_film_anew(times, kept):
    assert [frame.seconds for frame in filled(times)] == kept


def test_a_fast_camera_is_thinned_out_and_a_jittery_one_is_not():
    assert len(filled(np.arange(60) / 60)) == 30
    assert len(filled(np.arange(30) / 30 + np.resize([0.007, -0.007], 30))) == 30


def test_quality_gives_way_before_length_and_length_before_memory(monkeypatch):
    times = np.arange(600) / 10
    assert sum(len(frame.jpeg) for frame in filled(times)) > 700_000
    for most, shortest in ((700_000, 29.8), (100_000, 3)):
        monkeypatch.setattr(reel, "MOST_BYTES", most)
        frames = filled(times)
        assert sum(len(frame.jpeg) for frame in frames) <= most
        assert frames[-1].seconds - frames[0].seconds > shortest


def test_a_large_picture_is_shrunk():
    [frame] = filled([0], np.zeros((1080, 1920, 3), np.uint8))
    assert cv2.imdecode(np.frombuffer(frame.jpeg, np.uint8), cv2.IMREAD_COLOR).shape == (720, 1280, 3)
