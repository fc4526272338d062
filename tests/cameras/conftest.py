import pytest

from companion.cameras import mains, video4linux, webcam


@pytest.fixture(autouse=True)
def _nothing_of_this_machine(tmp_path, monkeypatch):
    monkeypatch.setattr(video4linux, "LISTED", tmp_path / "class")
    monkeypatch.setattr(webcam, "DEVICES", tmp_path)
    monkeypatch.setattr(mains, "LOCAL_TIME", tmp_path / "localtime")
    monkeypatch.delenv("DICE_COMPANION_MAINS_HERTZ", raising=False)
