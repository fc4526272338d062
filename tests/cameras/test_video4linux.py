import struct
import sys
from unittest.mock import Mock

import cv2
import pytest

from companion.cameras import video4linux
from companion.cameras.camera import CameraFault
from companion.cameras.pi import has_a_ribbon_camera
from companion.cameras.webcam import Webcam, has_a_webcam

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


@pytest.fixture
def openings(monkeypatch):
    """The node and the driver of each capture that is opened for a webcam."""
    monkeypatch.setattr(
        cv2, "VideoCapture", capture := Mock(**{"return_value.read.return_value": (False, None)})
    )

    def openings(index):
        with pytest.raises(CameraFault):
            next(Webcam(index).pictures())
        return [call.args[:2] for call in capture.call_args_list]

    return openings


@pytest.mark.parametrize(
    ("devices", "index", "node"),
    [
        ([PI_4_RIBBON, WEBCAM], 0, 2),
        ([PI_5_RIBBON, WEBCAM], 0, 8),
        ([PI_5_RIBBON, WEBCAM], 8, 8),
        ([PI_5_RIBBON, WEBCAM, WEBCAM], 1, 10),
        ([WEBCAM, WEBCAM], 2, 2),
        ([], 0, 0),  # A container may have the device without the list.
    ],
)
def test_a_webcam_is_opened_on_its_own_node_through_video4linux(attach, openings, devices, index, node):
    attach(*devices)
    assert openings(index) == [(node, cv2.CAP_V4L2)]


def test_a_ribbon_camera_is_never_opened_as_a_webcam(attach, openings):
    attach(PI_4_RIBBON, CODEC)
    assert openings(0) == []


@pytest.mark.parametrize(("hertz", "values"), [("50", [1]), ("60", [2]), ("", [])])
def test_a_webcam_is_told_of_the_mains_if_they_are_known(
    attach, openings, tmp_path, monkeypatch, hertz, values
):
    attach(PI_4_RIBBON, WEBCAM)
    (tmp_path / "video2").touch()
    monkeypatch.setenv("DICE_COMPANION_MAINS_HERTZ", hertz)
    monkeypatch.setattr(
        pytest.importorskip("fcntl"), "ioctl", ioctl := Mock(side_effect=OSError("It has none"))
    )
    openings(0)
    assert [struct.unpack("Ii", call.args[2])[1] for call in ioctl.call_args_list] == values


def test_a_webcam_that_is_being_unplugged_is_gone(attach):
    attach(WEBCAM)
    (video4linux.LISTED / "video0" / "name").unlink()
    assert not has_a_webcam()


def test_another_system_may_have_a_webcam(attach, monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    assert has_a_webcam()
