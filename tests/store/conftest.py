from functools import partial

import pytest

from companion.table.services import opened


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def reopened(folder):
    return partial(opened, folder, {"none": None})
