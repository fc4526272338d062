"""A calibration profile applied to pictures of one shape."""

from math import inf

from companion.store.profiles import Profile
from companion.vision.reader.reading import Picture
from companion.vision.tray.advice import is_dark
from companion.vision.tray.geometry import Spot, Straightener
from companion.vision.tray.landmarks import is_displaced, is_still, landmarks_of

STOP_RADIUS = 0.085  # Of the straightened picture's shorter side, as on the mat.
CHECK_EVERY = 1.0  # Seconds.
CHECKS_TO_BE_SURE = 5


class CalibratedView:
    def __init__(self, profile: Profile, shape: tuple[int, ...]) -> None:
        self.profile, self.shape = profile, shape
        self.straightened = view = Straightener(profile.corners, shape, profile.die_share)
        self.die_size = profile.die_share and profile.die_share * view.width
        radius = max(STOP_RADIUS * min(view.width, view.height), 0.75 * (self.die_size or 0))
        self.stop = profile.stop and Spot(*view.place_of(profile.stop), radius)
        self.has_moved = False
        self._checked_at, self._last_seen, self._contrary_checks = -inf, profile.landmarks, 0

    def check_for_a_move(self, picture: Picture, seconds: float) -> None:
        """Updates `has_moved`, but only after several still pictures agree: people lean over the tray."""
        if not (self.profile.landmarks and self._last_seen) or abs(seconds - self._checked_at) < CHECK_EVERY:
            return
        tray = self.straightened(picture)
        before, self._last_seen, self._checked_at = self._last_seen, landmarks_of(tray), seconds
        if is_dark(tray) or is_displaced(self.profile.landmarks, self._last_seen) == self.has_moved:
            self._contrary_checks = 0
        elif is_still(before, self._last_seen):
            self._contrary_checks += 1
        if self._contrary_checks >= CHECKS_TO_BE_SURE:
            self.has_moved, self._contrary_checks = not self.has_moved, 0
