"""A stand-in for a slower processor, in front of a camera that does not wait for it.

`.venv/bin/python -m benchmarks.slowed TIMES serve …` is the product's command on such a processor.
"""

import sys
import time

from companion.cli import main
from companion.table.camera.croupier import Croupier


def slowed(see, times):
    """`see(picture, seconds)` is given only the newest frame, whenever it would be done with the last."""
    done_at = last_at = 0.0

    def see_or_drop(picture, seconds, *more):
        nonlocal done_at, last_at
        next_at, last_at = 2 * seconds - last_at, seconds
        if next_at <= done_at:
            return []
        started = time.thread_time()
        seen = see(picture, seconds, *more)
        done_at = max(done_at, seconds) + times * (time.thread_time() - started)
        return seen

    return see_or_drop


if __name__ == "__main__":
    see = Croupier.see
    slow = slowed(
        lambda picture, seconds, setup, self: see(self, picture, seconds, setup), float(sys.argv.pop(1))
    )
    Croupier.see = lambda self, *frame: slow(*frame, self)
    main()
