import cv2
import numpy as np
import pytest

from companion.cameras import pace
from companion.cameras.camera import CameraFault
from companion.cameras.choice import camera_named
from companion.cameras.video import VideoFile


class Clock:
    now = 1000.0

    def monotonic(self):
        return self.now

    def sleep(self, seconds):
        self.now += seconds


@pytest.fixture
def clock(monkeypatch):
    monkeypatch.setattr(pace, "time", Clock())
    return pace.time


@pytest.fixture
def film(tmp_path):
    """Five frames, each brighter than the last, at ten a second."""
    path = tmp_path / "film.avi"
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter_fourcc(*"MJPG"), 10, (64, 48))
    for number in range(5):
        writer.write(np.full((48, 64, 3), 50 * number, np.uint8))
    writer.release()
    return path


def test_each_call_plays_from_the_beginning_to_the_end(film, clock):
    video = camera_named(str(film))
    for _ in range(2):
        assert [round(frame.picture.mean() / 50) for frame in video.frames()] == [0, 1, 2, 3, 4]


def test_a_video_plays_at_its_own_pace(film, clock):
    assert [clock.now - 1000 for _ in VideoFile(film).frames()] == pytest.approx([0, 0.1, 0.2, 0.3, 0.4])


def test_a_slow_consumer_misses_no_frame(film, clock):
    stamps = []
    for frame in VideoFile(film).frames():
        stamps.append(frame.seconds)
        clock.sleep(3)
    assert stamps == pytest.approx([0, 0.1, 0.2, 0.3, 0.4])


def test_a_file_that_has_gone_since_it_was_chosen_is_a_fault(film):
    video = camera_named(str(film))
    film.unlink()
    with pytest.raises(CameraFault, match="no video file"):
        next(video.frames())
