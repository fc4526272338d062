import pytest

from companion.cameras import offer
from companion.cameras.offer import cameras_for, offered
from companion.messages import Refusal
from companion.table.services import opened


def started(folder, flag="auto"):
    return opened(folder, cameras_for(flag), asking=flag == "auto")


def state_of(services):
    return services.chooser.name, services.chooser.must_ask


def test_the_answer_is_remembered_and_a_flag_still_wins(tmp_path):
    with started(tmp_path) as services:
        assert state_of(services) == ("sim", True)
        services.chooser.choose("phone")
    with started(tmp_path, "sim") as services:
        assert state_of(services) == ("sim", False)
        services.chooser.choose("none")  # For this run only.
    with started(tmp_path) as services:
        assert state_of(services) == ("phone", False)


@pytest.mark.parametrize("stored", [b"", b"{", b'{"format": 1, "camera": "gone"}'])
def test_an_answer_that_cannot_be_used_is_asked_for_again(tmp_path, stored):
    (tmp_path / "camera.json").write_bytes(stored)
    with started(tmp_path) as services:
        assert state_of(services) == ("sim", True)
        services.chooser.choose("none")
    with started(tmp_path) as services:
        assert state_of(services) == ("none", False)


def test_a_server_started_without_a_camera_takes_no_phone(tmp_path):
    with started(tmp_path, "none") as services, pytest.raises(Refusal, match="without a camera"):
        services.chooser.choose_the_phone()


@pytest.mark.parametrize(
    ("is_a_pi", "fitted", "kinds"),
    [
        (False, "", "typing simulated"),
        (False, "webcam https", "webcam phone typing simulated"),
        (True, "https", "phone typing simulated"),
        (True, "ribbon", "pi typing simulated"),
        (True, "webcam", "webcam typing simulated"),
        (True, "ribbon webcam https", "pi webcam phone typing simulated"),
    ],
)
def test_only_what_can_work_is_offered(monkeypatch, is_a_pi, fitted, kinds):
    monkeypatch.setattr(offer, "on_a_pi", lambda: is_a_pi)
    monkeypatch.setattr(offer, "has_a_ribbon_camera", lambda: "ribbon" in fitted)
    monkeypatch.setattr(offer, "has_a_webcam", lambda: "webcam" in fitted)
    assert list(offered(cameras_for("auto"), has_https="https" in fitted)) == kinds.split()
