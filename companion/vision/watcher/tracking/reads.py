"""Decides when and where a frame is read, which is slow, and keeps track of the size of the dice."""

from dataclasses import replace
from math import inf
from statistics import median

import cv2
import numpy as np

from companion.vision.reader.leaning import CameraAngle
from companion.vision.reader.reader import Reader
from companion.vision.reader.reading import Die, Mask, Picture
from companion.vision.watcher.evidence import Track
from companion.vision.watcher.trace import trace
from companion.vision.watcher.tracking.arms import rim_of
from companion.vision.watcher.tracking.background import Background, Foreground
from companion.vision.watcher.tracking.motion import SeenFrame, dilated, eroded, joined_to, without_specks
from companion.vision.watcher.tracking.tracker import CORE_EDGES, FACE_EDGES, SURROUNDINGS_EDGES, Tracker
from companion.vision.watcher.wanted import Wanted

REREAD_SECONDS = 0.06
STILL_SECONDS = 0.095  # A die on its edge may seem still for less than this.
MARGIN_EDGES = 2  # Around what is read.
STRAY_SECONDS = 0.2  # For which something that is not read as a die is tried again.
ROLLED_SECONDS = 1.0  # Since something moved by itself where a stray now lies.
SIZE_SEARCH_SECONDS = 1.0  # Between searches for the size of the dice.
# Areas, in dice.
SMALLEST_STRAY, LARGEST_STRAY, SMALLER_DICE = 0.5, 4, 0.08
USUAL_DICE_ACROSS = 15


class Reads:
    def __init__(
        self, reader: Reader, die_size: float | None, background: Background, tracker: Tracker
    ) -> None:
        self.die_size = self._given_size = die_size
        self.read_at = self.searched_at = self._looked_everywhere_at = -inf
        self.fresh = background.unread  # What was yet to be read in the last frame.
        self.has_a_stray = self.has_given_up = self._is_size_proven = False
        self._reader, self._angle = reader, CameraAngle()
        self._background, self._tracker = background, tracker

    @property
    def is_pending(self) -> bool:
        return bool(self.fresh.any())

    @property
    def is_from_above(self) -> bool:
        return self._angle.is_from_above

    def read_if_due(self, seen: Foreground, earlier: SeenFrame, wanted: Wanted) -> None:
        table, tracker = self._background, self._tracker
        self.fresh = table.fresh(seen, tracker.places_of_the_missing(seen)) | (self.read_at == -inf)
        self.has_given_up = False
        if not self.die_size and seen.cover.arms and seen.is_moving and self.read_at > -inf:
            return  # The search for the size is too slow to spend on a passing hand.
        unsure = tracker.unsure(seen.seconds)
        is_news = self.is_pending and table.moved_at[self.fresh].max() >= self.read_at
        is_news |= self._is_count_met(wanted) and any(each.track.readings == 1 for each in unsure)
        if is_short := self._is_short(seen, wanted):
            self._looked_everywhere_at = seen.seconds
        if (
            is_news
            or is_short
            or ((self.is_pending or unsure) and seen.seconds - self.read_at > REREAD_SECONDS)
        ):
            were_sure = [each for each in tracker.dice if each.track.is_sure]
            self._read(seen, wanted, is_short)
            # No frame is seen while one is read, so a slow processor takes its second opinion at once.
            if seen.seconds - earlier.seconds > STILL_SECONDS and tracker.unsure(seen.seconds):
                tracker.confirm(self._dice_in(earlier, self._around_the_latest(seen), wanted), seen)
            self._learn_from([each.track for each in tracker.dice if each not in were_sure])

    def _learn_from(self, tracks: list[Track]) -> None:
        """Updates the die size and the camera's angle from the new dice that are sure."""
        if dice := [each.die for each in tracks if each.is_sure and not each.arrival.was_there]:
            self._angle.note(dice)
            sizes = [each.die.size for each in self._tracker.latest if each.track.is_sure]
            self.die_size, self._is_size_proven = self._given_size or median(sizes or [dice[0].size]), True

    def _is_count_met(self, wanted: Wanted) -> bool:
        return not wanted.counts or len(self._tracker.latest) in wanted.counts

    def _is_short(self, seen: Foreground, wanted: Wanted) -> bool:
        """Whether too few dice have just landed, so that the whole picture is worth a search."""
        landed_at = max((each.track.arrival.came_at for each in self._tracker.latest), default=-inf)
        if self._is_count_met(wanted) or seen.seconds - landed_at > ROLLED_SECONDS:
            return False
        has_settled = not seen.is_moving or seen.seconds - landed_at > ROLLED_SECONDS / 2
        return has_settled and seen.seconds - self._looked_everywhere_at > ROLLED_SECONDS / 4

    def _read(self, seen: Foreground, wanted: Wanted, is_short: bool) -> None:
        tracker, area = self._tracker, dilated(self.fresh, 2) | self._around_the_latest(seen)
        # A die that is overlooked would leave the throw short, or pass unnoticed if the count is open.
        area |= is_short or not (seen.cover.arms or wanted.counts)
        self.read_at = seen.seconds
        dice = self._dice_in(seen.frame, area, wanted)
        unsettled = tracker.note(dice, seen)
        stray = self._stray(seen, self.fresh, dice)
        to_retry = dilated(stray, 2) | seen.around(unsettled, 1)
        self._background.mark_read(seen, area, but=to_retry, within=STRAY_SECONDS)
        will_retry = bool(tracker.unsure(seen.seconds) or self._background.unread[stray].any())
        self.has_given_up = self.has_a_stray and not will_retry

    def _around_the_latest(self, seen: Foreground) -> Mask:
        dice = self._tracker.latest + self._tracker.unsure(seen.seconds)
        return seen.around((each.die for each in dice), FACE_EDGES)

    def _dice_in(self, frame: SeenFrame, area: Mask, wanted: Wanted) -> list[Die]:
        size = self.die_size
        in_area = sum(bool((area & frame.around([die], CORE_EDGES)).any()) for die in self._tracker.in_view)
        # That as many have come as the game waits for speaks for their being dice.
        is_vouched_for = wanted.counts and self._is_count_met(wanted) and self._tracker.unsure(frame.seconds)
        part, within, (left, top) = _cropped(frame, area, size)
        hints = in_area if is_vouched_for else None, wanted.letters, self.is_from_above, within
        found = self._reader.read(part, size, *hints).dice
        dice = [replace(die, x=die.x + left, y=die.y + top) for die in found]
        trace("  read %s", " ".join(map(str, dice)) or "no die")
        if not size:
            self.searched_at = self.read_at
            self.die_size = median(die.size for die in dice) if dice else None
        return dice

    def _stray(self, seen: Foreground, fresh: Mask, dice: list[Die]) -> Mask:
        """Where something as large as a die has come, and was not read as one."""
        size = self.die_size or min(seen.frame.picture.shape[:2]) / USUAL_DICE_ACROSS
        die_pixels = (size * seen.frame.scale) ** 2
        come = fresh & self._background.has_come(seen) & ~dilated(seen.cover.hidden, 3)
        come &= ~seen.around(self._tracker.in_view + dice, SURROUNDINGS_EDGES)
        has_rolled = self._background.rolled_at > seen.seconds - ROLLED_SECONDS
        small = seen.cover.unlike & ~without_specks(seen.cover.unlike, round(LARGEST_STRAY * die_pixels))
        small = dilated(eroded(small & ~joined_to(rim_of(small.shape), small), 1), 1)
        rolled = joined_to(come & has_rolled, small) & has_rolled
        self.has_a_stray = seen.is_calm and bool(np.count_nonzero(rolled) > SMALLEST_STRAY * die_pixels)
        if self._is_size_proven:
            is_unexplained = bool(np.count_nonzero(rolled) > SMALLER_DICE * die_pixels)
        else:
            is_unexplained = bool(dice or np.count_nonzero(come) > SMALLER_DICE * die_pixels)
        is_baffled = is_unexplained and all(die.doubtful for die in dice)
        if is_baffled and seen.is_calm and seen.seconds - self.searched_at > SIZE_SEARCH_SECONDS:
            self.die_size = self._given_size  # They may be other dice.
            return come | seen.around(dice, FACE_EDGES)
        return come & small if any(each.track.is_gone for each in self._tracker.dice) else rolled


def _cropped(frame: SeenFrame, area: Mask, die_size: float | None) -> tuple[Picture, Mask, tuple[int, int]]:
    """The part of a picture that holds an area, the area within it, and where that part begins."""
    if not (die_size and area.any()):
        return frame.picture, area, (0, 0)
    margin = round(MARGIN_EDGES * die_size * frame.scale)
    x, y, width, height = cv2.boundingRect(area.view(np.uint8))
    small = slice(max(0, y - margin), y + height + margin), slice(max(0, x - margin), x + width + margin)
    rows, columns = (slice(round(each.start / frame.scale), round(each.stop / frame.scale)) for each in small)
    return frame.picture[rows, columns], area[small], (columns.start, rows.start)
