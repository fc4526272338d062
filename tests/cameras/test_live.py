from threading import Event

import numpy as np
import pytest

from companion.cameras import live
from companion.cameras.camera import CameraFault
from companion.cameras.live import LiveCamera
from companion.messages import msg

LONG_ENOUGH = 20


def numbered(number):
    return np.full((2, 2, 3), number, np.uint8)


def number_of(frame):
    return frame.picture[0, 0, 0]


class Device(LiveCamera):
    """Plays a script of pictures, and then repeats a last one for ever."""

    def __init__(self, script=list):
        super().__init__()
        self.script, self.openings, self.released = script, 0, Event()

    def pictures(self):
        self.openings += 1
        self.released.clear()
        try:
            yield from map(numbered, self.script())
            while not self.released.wait(0.005):
                yield numbered(255)
        finally:
            self.released.set()


def test_the_device_is_opened_by_the_first_frame_and_released_by_closing():
    device = Device()
    frames = device.frames()
    assert device.openings == 0
    assert next(frames).seconds < next(frames).seconds
    frames.close()
    assert device.released.wait(LONG_ENOUGH)


def test_a_closed_camera_opens_again():
    device = Device()
    for _ in range(2):
        frames = device.frames()
        next(frames)
        frames.close()
    assert device.openings == 2


def test_a_slow_consumer_gets_the_newest_picture_and_no_backlog():
    first_taken, all_sent, done = Event(), Event(), Event()

    def script():
        yield 1
        first_taken.wait(LONG_ENOUGH)
        yield from range(2, 10)
        all_sent.set()
        done.wait(LONG_ENOUGH)

    frames = Device(script).frames()
    assert number_of(next(frames)) == 1
    first_taken.set()
    all_sent.wait(LONG_ENOUGH)
    assert number_of(next(frames)) == 9
    done.set()
    frames.close()


def test_a_device_that_hangs_is_a_fault_and_is_picked_up_when_it_wakes(monkeypatch):
    awake = Event()
    device = Device(lambda: [awake.wait(LONG_ENOUGH)])
    monkeypatch.setattr(live, "PATIENCE", 0.01)
    with pytest.raises(CameraFault, match="not sending pictures"):
        next(device.frames())
    monkeypatch.undo()
    awake.set()
    frames = device.frames()
    next(frames)
    assert device.openings == 1
    frames.close()


def test_a_device_that_nobody_asks_for_is_released(monkeypatch):
    monkeypatch.setattr(live, "LEASE", 0.5)
    device = Device()
    frames = device.frames()
    next(frames)
    assert device.released.wait(LONG_ENOUGH)


@pytest.mark.parametrize("error", [CameraFault(msg("Unplugged")), OSError("Unplugged")])
def test_whatever_the_driver_raises_is_a_fault_that_names_the_cause(error):
    def script():
        raise error

    with pytest.raises(CameraFault, match="Unplugged"):
        next(Device(script).frames())
