"""The table as it looks with no arm over it, and how a frame differs from that."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from math import inf

import cv2
import numpy as np

from companion.vision.reader.reading import Die, Mask
from companion.vision.watcher.tracking.arms import Cover, cover_of, loose
from companion.vision.watcher.tracking.motion import (
    NO_DRIFT,
    NO_STEP,
    SPECK,
    Drift,
    Plane,
    SeenFrame,
    Thumbnail,
    channel_max,
    compare,
    dilated,
    eroded,
    joined_to,
    nowhere,
    step_between,
    warped,
)

# For how long something must have been still.
STILL_SECONDS = 0.12  # To be read although it looks like an arm.
RESTING_SECONDS = 0.2  # To be taken for resting.
FURNITURE_SECONDS = 5.0  # To be no arm at all.

LEARNING_SECONDS = 0.12  # Between updates while anything moves.
CLEARANCE_PIXELS = 3  # Of a thumbnail, around what moves.
DIE_EDGE_TONES, STRONG_EDGE_TONES = 12, 25
LANDMARK_SHARE = 0.05  # Of the picture, on a table that has few strong edges.
RETURN_TONES, RETURN_PIXELS = 14, 3  # How closely, and how widely, the table must look as it did before.
SMALLEST_CHANGE = 0.25  # That is worth a reading, in dice.
SMALLEST_STILL_CHANGE = 0.05  # Of a white die on a white table, only the pips may show.
BLACK_LEVEL = 4  # Added to both sides, so that black has a gain too.


@dataclass(frozen=True)
class Foreground:
    """One frame compared with the background."""

    frame: SeenFrame
    table: Thumbnail  # The background, in this frame's light.
    moving: Mask
    changed: Mask
    cover: Cover
    resting: Mask  # The arms that lie still.
    drift: Drift
    gain: float  # How much more light there is than the background had.
    die_pixels: float  # The area of a die on the thumbnail, or 0 until that is known.

    @property
    def seconds(self) -> float:
        return self.frame.seconds

    @cached_property
    def is_moving(self) -> bool:
        return bool(self.moving.any())

    @cached_property
    def disturbed(self) -> Mask:
        return self.moving | self.changed | self.cover.unlike

    @cached_property
    def rolling(self) -> Mask:
        return loose(self.moving, self.cover)

    @cached_property
    def reached(self) -> Mask:
        """Where an arm or its shadow may be."""
        return self.cover.hidden | (self.moving & ~self.rolling)

    @cached_property
    def has_edges(self) -> Mask:
        return self.frame.thumbnail.edges > DIE_EDGE_TONES

    @cached_property
    def occupied(self) -> Mask:
        """Where something may lie that the background lacks."""
        unlike = self.cover.unlike & self.has_edges
        return unlike & dilated(self.changed, 2)

    @property
    def is_settled(self) -> bool:
        return all((arm & self.resting).any() for arm in self.cover.arms)

    @cached_property
    def stirring(self) -> Mask:
        return dilated(self.moving, CLEARANCE_PIXELS)

    @cached_property
    def is_calm(self) -> bool:
        return not (self.is_moving or self.cover.arms)

    def around(self, dice: Iterable[Die], edges: float) -> Mask:
        return self.frame.around(dice, edges)

    def touches(self, mask: Mask, die: Die, edges: float) -> bool:
        return bool((mask & self.around([die], edges)).any())


class Background:
    """The table without arms, and when each pixel last moved, was bare, was covered and was rolled across."""

    def __init__(self, first: SeenFrame) -> None:
        self._table = self._relit = first.thumbnail
        self._replaced = first.thumbnail.small  # What each pixel was before its last real change.
        self._open = self.unread = ~nowhere(first.thumbnail)
        self._learnt_at = first.seconds
        self.moved_at = np.full(self.unread.shape, first.seconds)
        self.bare_at, self.covered_at, self.solid_at, self.rolled_at = np.full((4, *self.unread.shape), -inf)
        self.landmarks = self._landmarks()

    def compare(
        self, now: SeenFrame, moving: Mask, die_size: float | None, dice: Iterable[Die]
    ) -> Foreground:
        changed, drift = compare(self._table, now.thumbnail, self.landmarks)
        if drift is not NO_DRIFT:
            self._table = Thumbnail(warped(self._table.small, drift, onto=now.thumbnail.small))
        gains = self._gains(now.thumbnail, unchanged=self._open & ~changed)
        self._relit = Thumbnail(cv2.transform(self._table.small, np.diag(gains)))
        gain, die_pixels = float(gains.mean()), ((die_size or 0) * now.scale) ** 2
        cover = cover_of(self._relit, now.thumbnail, die_pixels, now.around(dice, 1))
        resting = nowhere(now.thumbnail)
        for arm in cover.arms:
            if not (arm & moving).any() and self._still_for(arm, now.seconds) > RESTING_SECONDS:
                resting |= arm
        seen = Foreground(now, self._relit, moving, changed, cover, resting, drift, gain, die_pixels)
        self._open, self.unread = ~cover.hidden, self.unread | seen.stirring
        self.moved_at[seen.stirring] = now.seconds
        self.covered_at[seen.reached | cover.at_a_side] = now.seconds
        self.solid_at[cover.solid] = now.seconds
        self.rolled_at[seen.rolling] = now.seconds
        self.landmarks = self._landmarks()
        return seen

    def note_stillness(self, since: float, until: float) -> None:
        np.putmask(self.bare_at, self.bare_at == since, until)

    def fresh(self, seen: Foreground, vacated: Mask) -> Mask:
        """What has changed, lies still in the open, and is yet to be read.

        Where a die was lost, no change is needed: it may have been turned over in its place.
        """
        cover = seen.cover
        fresh = (seen.occupied | (vacated & seen.has_edges)) & self.unread & ~seen.stirring
        arms_and_shadows = dilated((cover.hidden ^ cover.at_a_side) | cover.solid, 1)
        # What looks like an arm may be a large die at the side, so that is read too, once it is still.
        if not seen.is_calm and self._still_for(arms_and_shadows, seen.seconds) < STILL_SECONDS:
            fresh &= ~arms_and_shadows
        smallest = SMALLEST_CHANGE if seen.is_moving else SMALLEST_STILL_CHANGE
        return fresh & (np.count_nonzero(fresh) > max(SPECK, smallest * seen.die_pixels))

    def has_come(self, seen: Foreground) -> Mask:
        """Where something has come, rather than gone."""
        return seen.changed & (seen.frame.thumbnail.edges // 2 > self._relit.edges)

    def mark_unread(self, area: Mask | bool = True) -> None:
        self.unread = self.unread | area

    def mark_read(self, seen: Foreground, area: Mask, but: Mask, within: float) -> None:
        """Marks the still parts of `area` as read, except those of `but` that moved in the last seconds."""
        self.unread &= seen.stirring | ~area | (but & (self.moved_at > seen.seconds - within))

    def learn(self, seen: Foreground, fresh: Mask, new_dice: Mask) -> None:
        """Updates the background where the table is read and uncovered. Places of `new_dice` are not bare."""
        cover = seen.cover
        is_all_table = seen.is_calm or self._is_furniture(seen)
        out_of_reach = seen.stirring if is_all_table else seen.stirring | cover.hidden | cover.at_a_side
        self.unread &= out_of_reach | dilated(fresh, 2)
        is_taken = cover.hidden | seen.moving | dilated(seen.occupied, 1)
        if seen.is_calm or seen.drift is not NO_DRIFT or seen.seconds - self._learnt_at > LEARNING_SECONDS:
            self._learnt_at, withheld = seen.seconds, self._withheld(seen)
            self._take_in(seen, withheld)
            is_taken &= withheld
        np.putmask(self.bare_at, ~(is_taken | new_dice), seen.seconds)

    def _landmarks(self) -> Mask:
        """The strongest edges of the table that no arm is near."""
        edges = np.where(eroded(self._open, CLEARANCE_PIXELS), self._table.edges, 0)
        counts = np.bincount(edges[::2, ::2].ravel(), minlength=256)
        threshold = 255 - np.searchsorted(counts[::-1].cumsum(), LANDMARK_SHARE * counts.sum())
        return np.asarray(edges >= min(threshold, STRONG_EDGE_TONES))

    def _take_in(self, seen: Foreground, withheld: Mask) -> None:
        """Copies the frame into the background, except where it is `withheld`."""
        now, table = seen.frame.thumbnail.small, self._relit.small
        replaced = cv2.copyTo(table, (~withheld & seen.cover.unlike).view(np.uint8), self._replaced.copy())
        if seen.cover.arms:  # Relearn table that looks as before, or an arm once learnt leaves its shape.
            step = step_between(Thumbnail(self._replaced).tones, seen.frame.thumbnail.tones)
            is_as_before = channel_max(cv2.absdiff(step, np.full_like(step, NO_STEP))) < RETURN_TONES
            returned = dilated(eroded(is_as_before & seen.cover.hidden, RETURN_PIXELS), 2 * RETURN_PIXELS)
            withheld = withheld & ~(returned & is_as_before)
        self._replaced = replaced
        self._table = Thumbnail(cv2.copyTo(table, withheld.view(np.uint8), now.copy()))

    def _withheld(self, seen: Foreground) -> Mask:
        """Where the background must not learn yet. Whole shapes must settle: a hand's middle seems still."""
        cover, since = seen.cover, seen.seconds - (0 if seen.is_calm else RESTING_SECONDS)
        unsettled = self.unread | (self.moved_at > since)
        withheld = dilated(joined_to(unsettled, cover.unlike) | (seen.changed & unsettled) | seen.moving, 1)
        if cover.arms and not self._is_furniture(seen):
            # An arm's shadow that was taken in would look like an arm itself, once it had gone.
            withheld |= dilated(cover.hidden, CLEARANCE_PIXELS) | (cover.shaded & ~dilated(seen.changed, 2))
        return withheld

    def _is_furniture(self, seen: Foreground) -> bool:
        return bool(seen.cover.arms) and self._still_for(seen.cover.hidden, seen.seconds) > FURNITURE_SECONDS

    def _still_for(self, area: Mask, seconds: float) -> float:
        return float(seconds - self.moved_at[area].max(initial=-inf))

    def _gains(self, now: Thumbnail, unchanged: Mask) -> Plane:
        """The change of light in each channel, since an arm shifts a camera's white balance too."""
        before, after = (each.small[::7, ::7].astype(np.float32) + BLACK_LEVEL for each in (self._table, now))
        usable = unchanged[::7, ::7]
        ratios = (after / before)[usable] if usable.mean() > 0.2 else (after / before).reshape(-1, 3)
        return np.asarray(np.sort(ratios.T)[:, len(ratios) // 2], np.float64)
