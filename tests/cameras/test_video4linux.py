import sys

import pytest

from companion.cameras import video4linux
from companion.cameras.pi import has_a_ribbon_camera
from companion.cameras.webcam import has_a_webcam

# A device's bus, and the names of its nodes.
PI_4_RIBBON = "platform", ["unicam-image", "unicam-embedded"]
PI_5_RIBBON = "platform", [f"rp1-cfe-csi2_ch{channel}" for channel in range(8)]
CODEC = "vchiq-bus", ["bcm2835-codec-decode", "bcm2835-codec-encode"]
WEBCAM = "usb", ["HD Pro Webcam C920"] * 2
LOOPBACK = None, ["OBS Virtual Camera"]


@pytest.fixture
def attach(tmp_path, monkeypatch):
    """Lists devices as Linux does, with their nodes numbered in turn."""
    monkeypatch.setattr(sys, "platform", "linux")
    monkeypatch.setattr(video4linux, "LISTED", tmp_path / "class")

    def attach(*devices):
        nodes = [(bus, *node) for bus, names in devices for node in enumerate(names)]
        for number, (bus, place, name) in enumerate(nodes):
            (folder := tmp_path / "class" / f"video{number}").mkdir(parents=True)
            (folder / "name").write_text(f"{name}\n")
            (folder / "index").write_text(f"{place}\n")
            if bus:
                (tmp_path / bus).mkdir(exist_ok=True)
                (folder / "device").mkdir()
                (folder / "device" / "subsystem").symlink_to(tmp_path / bus)

    return attach


@pytest.mark.parametrize(
    ("devices", "ribbon", "webcam"),
    [
        ([], False, False),
        ([CODEC], False, False),
        ([PI_4_RIBBON, CODEC], True, False),
        ([PI_5_RIBBON, WEBCAM], True, True),
        ([LOOPBACK], False, True),
    ],
)
def test_cameras_are_told_from_the_other_nodes(attach, devices, ribbon, webcam):
    attach(*devices)
    assert (has_a_ribbon_camera(), has_a_webcam()) == (ribbon, webcam)


def test_a_webcam_that_is_being_unplugged_is_gone(attach):
    attach(WEBCAM)
    (video4linux.LISTED / "video0" / "name").unlink()
    assert not has_a_webcam()


def test_another_system_may_have_a_webcam(attach, monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    assert has_a_webcam()
