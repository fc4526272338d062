from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def shared():
    """The real photos, videos and reference transcripts, which are kept beside the project."""
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("../shared is not here")
    return folder
