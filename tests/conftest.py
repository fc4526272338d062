from pathlib import Path

import pytest

from companion.web.access import addresses
from tests.mosquitto import PROGRAM, Mosquitto


@pytest.fixture(autouse=True)
def _no_default_route(monkeypatch):
    """So that no test depends on how this machine reaches the internet."""
    monkeypatch.setattr(addresses, "_default_address", lambda: None)


@pytest.fixture(scope="session")
def shared():
    """The real photos, videos and reference transcripts, which are kept beside the project."""
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("../shared is not here")
    return folder


@pytest.fixture
def broker(tmp_path):
    if not PROGRAM:
        pytest.skip("Mosquitto is not installed: sudo apt install mosquitto")
    with Mosquitto(tmp_path) as broker:
        yield broker
