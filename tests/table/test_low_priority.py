import os
import time
from concurrent.futures import BrokenExecutor
from contextlib import closing

import pytest

from companion.table.low_priority import NICENESS, Worker

PATIENCE = 180


@pytest.fixture
def worker():
    with closing(Worker()) as worker:
        yield worker


def test_a_process_of_the_lowest_priority_takes_the_place_of_one_that_died(worker):
    first = worker.submit(os.getpid).result(PATIENCE)
    assert isinstance(worker.submit(os._exit, 1).exception(PATIENCE), BrokenExecutor)
    assert worker.submit(os.getpid).result(PATIENCE) not in (first, os.getpid())
    assert worker.submit(os.nice, 0).result(PATIENCE) == NICENESS


def test_stopping_fails_the_job_in_hand_and_those_that_wait(worker):
    worker.submit(os.getpid).result(PATIENCE)
    jobs = [worker.submit(time.sleep, 10 * PATIENCE) for _ in range(2)]
    worker.stop()
    assert all(isinstance(job.exception(PATIENCE), BrokenExecutor) for job in jobs)
    assert worker.submit(abs, -1).result(PATIENCE) == 1
