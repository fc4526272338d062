"""What the loop does when a camera fails or a film ends."""

from threading import Event

import numpy as np

from companion.cameras.camera import CameraFault, Frame
from companion.cameras.video import VideoFile
from companion.games import find_game
from companion.messages import msg
from companion.table.camera import loop
from companion.table.services import opened
from tests.evening import Spectacles, in_order
from tests.gestures import Tray
from tests.rig import PATIENCE, start_pig
from tests.videos import damage, write_video


class Flaky:
    """Gives one take each time that it is opened, and then fails."""

    def __init__(self, *takes):
        self.takes, self.is_spent = list(takes), Event()

    def frames(self):
        if self.takes:
            yield from self.takes.pop(0)
        else:
            self.is_spent.set()
        raise CameraFault(msg("Cut."))


def test_dice_that_landed_before_a_fault_are_not_forgotten(tmp_path, monkeypatch):
    monkeypatch.setattr(loop, "RETRY_SECONDS", 0.01)
    frames = []
    tray = Tray(lambda picture, seconds: frames.append(Frame(picture, seconds)))
    tray.wait(0.6)
    first = tray.throw(2, 4)
    tray.wait()
    cut = len(frames)
    tray.throw(5, leave=first), tray.wait()
    with opened(tmp_path, {"none": None}) as services:
        services.learning.reader = Spectacles()
        services.table.start(find_game("lcr").set_up(["Ann", "Bo", "Cy"]))
        services.camera_loop.use(camera := Flaky(frames[:cut], frames[cut:]))
        assert camera.is_spent.wait(PATIENCE)
        assert [in_order(move.text) for move in services.table.match.moves] == ["roll 2 4 5"]


def test_a_damaged_video_is_named_and_is_not_played_again_until_the_next_game(tmp_path):
    pictures = np.random.default_rng(0).integers(0, 256, (60, 48, 64, 3), np.uint8)
    damage(path := write_video(tmp_path / "film.avi", pictures, fps=500), 0.3, 0.6)
    with opened(tmp_path / "data", {"camera": VideoFile(path)}) as services:
        camera_loop, rested = services.camera_loop, Event()
        wait = camera_loop._must_reopen.wait

        def waiting(timeout):
            if timeout is None and camera_loop.fault:
                rested.set()
            return wait(timeout)

        camera_loop._must_reopen.wait = waiting
        start_pig(services.table)
        assert rested.wait(PATIENCE)
        assert "is damaged" in camera_loop.fault.id
