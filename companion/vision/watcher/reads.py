"""When and where a frame is read, and how large the dice are. Reading is dear, and a hand may fidget."""

from math import inf
from statistics import median

import numpy as np

from companion.vision.reader.leaning import CameraAngle
from companion.vision.reader.reader import Reader
from companion.vision.reader.reading import Die, Mask, Reading
from companion.vision.watcher.arms import rim_of
from companion.vision.watcher.background import Background, Foreground
from companion.vision.watcher.motion import SeenFrame, grown, joined_to, shrunk, without_specks
from companion.vision.watcher.trace import trace
from companion.vision.watcher.tracking import CORE_EDGES, FACE_EDGES, SURROUNDINGS_EDGES, Tracker
from companion.vision.watcher.wanted import Wanted

REREAD_SECONDS = 0.06
STRAY_SECONDS = 0.2  # For which something that is not read as a die is tried again.
ROLLED_SECONDS = 1.0  # Since something moved by itself where a stray now lies.
RESEARCH_SECONDS = 1.0  # Between searches for the size of the dice.
# Areas, in dice.
SMALLEST_STRAY, LARGEST_STRAY, SMALLER_DICE = 0.5, 4, 0.08
USUAL_DICE_ACROSS = 15


class Reads:
    def __init__(
        self, reader: Reader, die_size: float | None, background: Background, tracker: Tracker
    ) -> None:
        self.die_size = self._given_size = die_size
        self.read_at = self.searched_at = -inf
        self.fresh = background.unread  # What was yet to be read in the last frame.
        self._is_size_proven = False
        self.has_a_stray = False  # Something like a die has rolled in, and is not read as one.
        self.has_given_up = False  # On a stray, in the last frame.
        self.is_count_met = False  # By the new dice, which speaks for their being dice.
        self._reader, self._angle = reader, CameraAngle()
        self._background, self._tracker = background, tracker

    @property
    def is_pending(self) -> bool:
        return bool(self.fresh.any())

    def read_if_due(self, seen: Foreground, wanted: Wanted) -> None:
        table, tracker = self._background, self._tracker
        self.fresh = table.fresh(seen, tracker.places_of_the_missing(seen)) | (self.read_at == -inf)
        self.has_given_up = False
        if not self.die_size and seen.cover.arms and seen.moving.any() and self.read_at > -inf:
            return  # The search for the size is too dear to spend on a passing hand.
        is_news = self.is_pending and table.moved_at[self.fresh].max() >= self.read_at
        is_unsure = any(each.needs_reading(seen.seconds) for each in tracker.new)
        if is_news or ((self.is_pending or is_unsure) and seen.seconds - self.read_at > REREAD_SECONDS):
            self._read(seen, self.fresh, wanted)

    def read_again(self, earlier: SeenFrame, seen: Foreground, wanted: Wanted) -> None:
        """The dice already lay still a moment ago, so a second opinion need not wait for the next frame."""
        if self.read_at == seen.seconds:
            self._tracker.confirm(self._dice_in(earlier, self._around_the_new(seen), wanted), seen)

    def learn_from(self, thrown: Reading) -> None:
        self._angle.note(thrown.dice)
        self.die_size = self._given_size or thrown.die_size or self.die_size
        self._is_size_proven |= thrown.die_size is not None

    def _read(self, seen: Foreground, fresh: Mask, wanted: Wanted) -> None:
        area = grown(fresh, 2) | self._around_the_new(seen)
        # A die that is overlooked would leave the throw short, or pass unnoticed if the count is open.
        is_waiting = bool(self._tracker.new) and not seen.moving.any()
        area |= is_waiting or not (seen.cover.arms or wanted.count or wanted.count_beside)
        self.read_at = seen.seconds
        dice = self._dice_in(seen.frame, area, wanted)
        unsettled = self._tracker.note(dice, seen)
        stray = self._stray(seen, fresh, dice)
        to_retry = grown(stray, 2) | seen.around(unsettled, 1)
        self._background.mark_read(seen, area, but=to_retry, within=STRAY_SECONDS)
        will_retry = bool(self._tracker.new or self._background.unread[stray].any())
        self.has_given_up = self.has_a_stray and not will_retry

    def _around_the_new(self, seen: Foreground) -> Mask:
        return seen.around((each.die for each in self._tracker.uncounted), FACE_EDGES)

    def _dice_in(self, frame: SeenFrame, area: Mask, wanted: Wanted) -> list[Die]:
        size, from_above = self.die_size, self._angle.is_from_above
        in_area = sum(bool((area & frame.around([die], CORE_EDGES)).any()) for die in self._tracker.in_view)
        expected = in_area if self.is_count_met else None
        dice = list(self._reader.read(frame.picture, size, expected, wanted.letters, from_above, area).dice)
        trace("  read %s", " ".join(map(str, dice)) or "no die")
        if not size:
            self.searched_at = self.read_at
            self.die_size = median(die.size for die in dice) if dice else None
        return dice

    def _stray(self, seen: Foreground, fresh: Mask, dice: list[Die]) -> Mask:
        """What has come and is as large as a die, but is none that was read."""
        size = self.die_size or min(seen.frame.picture.shape[:2]) / USUAL_DICE_ACROSS
        die_pixels = (size * seen.frame.scale) ** 2
        come = fresh & self._background.has_come(seen) & ~grown(seen.cover.hidden, 3)
        come &= ~seen.around(self._tracker.in_view + dice, SURROUNDINGS_EDGES)
        has_rolled = self._background.rolled_at > seen.seconds - ROLLED_SECONDS
        small = seen.cover.unlike & ~without_specks(seen.cover.unlike, round(LARGEST_STRAY * die_pixels))
        small = grown(shrunk(small & ~joined_to(rim_of(small.shape), small), 1), 1)
        rolled = joined_to(come & has_rolled, small) & has_rolled
        self.has_a_stray = seen.is_calm and bool(np.count_nonzero(rolled) > SMALLEST_STRAY * die_pixels)
        if self._is_size_proven:
            is_unexplained = bool(np.count_nonzero(rolled) > SMALLER_DICE * die_pixels)
        else:
            is_unexplained = bool(dice or np.count_nonzero(come) > SMALLER_DICE * die_pixels)
        is_baffled = is_unexplained and all(die.doubtful for die in dice)
        if is_baffled and seen.is_calm and seen.seconds - self.searched_at > RESEARCH_SECONDS:
            self.die_size = self._given_size  # They may be other dice.
            return come | seen.around(dice, FACE_EDGES)
        return come & small if any(each.is_gone for each in self._tracker.dice) else rolled
