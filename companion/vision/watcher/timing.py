"""When the watcher last did what, and whether it is time to again."""

from math import inf

BETWEEN_READINGS_SECONDS = 0.2  # While a hand is in view: reading is dear, and a hand may fidget all evening.
LONGEST_READING_SECONDS = 1.0  # A longer gap between frames is the camera's doing.
REFRESH_SECONDS = 1.0  # Between comparisons of a still table, which keep up with daylight and drift.
SETTLED_SECONDS = 5.0  # What lies dead still for so long is no arm.
WAKING_SECONDS = 0.3  # A camera that has just started is still finding its exposure.
WARY_SECONDS = 2.0  # An arm in the first frame may have been hiding dice.


class Timing:
    def __init__(self, start: float, is_awake: bool) -> None:
        self.moved_at = self.rolled_at = start
        self.read_at = self.compared_at = self._busy_at = -inf
        self.awake_at = start if is_awake else start + WAKING_SECONDS
        self.wary_until = start if is_awake else start + WARY_SECONDS  # Dice must be seen to roll till then.
        self._reading_takes = 0.0

    def note_frame(self, seconds: float) -> None:
        if self._busy_at > -inf:
            self._reading_takes, self._busy_at = min(seconds - self._busy_at, LONGEST_READING_SECONDS), -inf

    def note_reading(self, seconds: float) -> None:
        self.read_at, self._busy_at = seconds, self.compared_at

    def is_worth_comparing(self, seconds: float, is_moving: object, is_ready: bool) -> bool:
        if is_moving:
            self.moved_at = seconds
        elif is_ready and seconds - self.compared_at < REFRESH_SECONDS:
            return False
        self.compared_at = seconds
        return True

    def has_settled(self, seconds: float) -> bool:
        return seconds - self.moved_at > SETTLED_SECONDS

    def has_paused(self, seconds: float, since_rolling: bool) -> bool:
        """No frame is seen during a reading, so a slow processor pauses for longer."""
        last = max(self.read_at, self.rolled_at) if since_rolling else self.read_at
        return seconds - last >= max(BETWEEN_READINGS_SECONDS, 2 * self._reading_takes)
