import pytest

from companion.cameras import choice
from companion.cameras.choice import AnyRealCamera, camera_named, on_a_pi
from companion.cameras.pi import PiCamera
from companion.cameras.pushed import PushedCamera
from companion.cameras.simulated import SimulatedTable
from companion.cameras.webcam import Stream, Webcam
from companion.messages import Refusal


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("auto", AnyRealCamera),
        ("pi", PiCamera),
        ("sim", SimulatedTable),
        ("push", PushedCamera),
        ("2", Webcam),
        ("rtsp://phone/a", Stream),
    ],
)
def test_a_name_chooses_a_camera_without_opening_it(name, kind):
    assert type(camera_named(name)) is kind


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("nowhere.mp4", "no video file"),
        ("", "no video file"),
        ("-1", "no video file"),
        (__file__, "not a video"),
        ("1400", "no webcam"),
        ("ftp://phone/video", "address looks like"),
        ("http://", "address looks like"),
        ("http://[", "address looks like"),
    ],
)
def test_a_name_that_can_never_work_is_refused_at_once(name, cause):
    with pytest.raises(Refusal, match=cause):
        camera_named(name)


def test_a_pi_is_known_by_its_board(monkeypatch, tmp_path):
    monkeypatch.setattr(choice, "BOARD_MODEL", tmp_path / "model")
    assert not on_a_pi()
    choice.BOARD_MODEL.write_bytes(b"Raspberry Pi 5 Model B Rev 1.0\0")
    assert on_a_pi()
