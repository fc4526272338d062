"""Every situation at a table is acted on the simulated one, and judged by the moves that come of it."""

from contextlib import closing

import pytest

from companion.store.store import Store
from tests.evening import Evening, Spectacles


@pytest.fixture
def reader():
    return Spectacles()


@pytest.fixture
def at(tmp_path, reader):
    with closing(Store(tmp_path)) as store:
        yield Evening(store, reader)
