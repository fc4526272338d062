"""A stand-in for a slower processor, in front of a camera that does not wait for it."""

import time


def slowed(see, times, fps):
    """`see(picture, seconds)` is given only the newest frame, whenever it would be done with the last."""
    done_at = 0.0

    def see_or_drop(picture, seconds):
        nonlocal done_at
        if seconds + 1 / fps <= done_at:
            return None
        started = time.thread_time()
        seen = see(picture, seconds)
        done_at = max(done_at, seconds) + times * (time.thread_time() - started)
        return seen

    return see_or_drop
