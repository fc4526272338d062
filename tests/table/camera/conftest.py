"""Situations at a table, acted on the simulated one or scripted, and judged by their moves."""

from contextlib import closing

import pytest

from companion.store.store import Store
from tests.evening import Evening, Spectacles
from tests.table.camera.script import Script


@pytest.fixture
def reader():
    return Spectacles()


@pytest.fixture
def at(tmp_path, reader):
    with closing(Store(tmp_path)) as store:
        yield Evening(store, reader)


@pytest.fixture
def told(tmp_path):
    with closing(Store(tmp_path)) as store:
        yield Script(store)
