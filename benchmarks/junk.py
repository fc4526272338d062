"""Junk in every route: `.venv/bin/python -m benchmarks.junk [REQUESTS_FOR_EACH_ROUTE]`."""

import json
import logging
import sys
import tempfile
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path
from random import Random
from types import SimpleNamespace
from unittest.mock import patch

from hypothesis import HealthCheck, given, seed, settings

from companion.store.faults import Damaged
from companion.table.services import opened
from companion.web import context
from companion.web.app import create_app
from tests import junk

EXAMPLES = int(sys.argv[1]) if sys.argv[1:] else 1000
REQUESTS_A_GAME = 10


def bombard(examples, harms=()):
    statuses, seconds, chance = Counter(), [], Random(1)
    with tempfile.TemporaryDirectory() as folder, opened(Path(folder), {"none": None}) as services:
        app = create_app(services)
        rules = list(app.url_map.iter_rules())
        for rule in rules:

            @seed(1)
            @settings(
                max_examples=examples, database=None, deadline=None, suppress_health_check=list(HealthCheck)
            )
            @given(junk.requests_to(app, rule))
            def send(request):
                if statuses.total() % REQUESTS_A_GAME == 0:
                    with suppress(*harms):
                        junk.deal(services.table, chance)
                started = time.perf_counter()
                statuses[junk.status_of(request, app.test_client(), services.table)] += 1
                seconds.append(time.perf_counter() - started)

            send()
    return (
        f"{statuses.total()} requests to {len(rules)} routes, {statuses[500]} gave a 500, "
        f"the slowest took {max(seconds) * 1000:.0f} ms; by status: {dict(sorted(statuses.items()))}"
    )


def decode_unchecked(data, type):
    return json.loads(data, object_hook=lambda fields: SimpleNamespace(**fields))


def main():
    print("Dice Companion:", bombard(EXAMPLES), flush=True)
    logging.disable()
    unchecked = SimpleNamespace(decode=decode_unchecked)
    with patch.object(context, "msgspec", SimpleNamespace(json=unchecked, DecodeError=json.JSONDecodeError)):
        print("baseline, bodies not checked:", bombard(EXAMPLES // 10, harms=[Damaged]))


if __name__ == "__main__":  # The process that works out chances imports this file anew.
    main()
