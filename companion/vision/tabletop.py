"""The table as it was last seen at rest, and which dice have come since."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import dist, log

import cv2
import numpy as np

from companion.vision.arms import cover_of, loose, no_cover
from companion.vision.motion import NO_DRIFT, Glimpse, Mask, Plane, carried, compare, grown, nowhere
from companion.vision.reading import Die, Face, Picture

# Distances are in edges of a die.
FACE = 0.5
FOOTPRINT = 0.75
SURROUNDINGS = 1.4
REACH = 1.8
RUN_UP = 2.5
NUDGE = 0.6
SEARCH = 0.25

PATCH = 32  # Pixels to which a die's edge is scaled for comparing.
SAME_LOOK = 0.85  # Correlation.
BARE = 0.3  # The share of a die's contrast that is left when it has gone.
FIRST_LIGHT = log(2)
STRAY = 0.5  # The share of a footprint.
HELD = 0.55  # The share of a die's surroundings that is arm.


@dataclass(frozen=True)
class Tabletop:
    """A picture with the arms left out, and the dice that lie there, under an arm or not."""

    glimpse: Glimpse
    dice: tuple[Die, ...] = ()
    lifted: tuple[Face, ...] = ()  # The faces of dice that a hand has taken and may put back.


class Look:
    """One frame held against the remembered table.

    `moving` is what has just moved. Once the table has `settled`, nothing in view is taken for an arm.
    """

    def __init__(self, table: Tabletop, now: Glimpse, seconds: float, moving: Mask, settled: bool) -> None:
        self._table, self.now, self.seconds, self.moving = table, now, seconds, moving
        self._changed, self._drift = compare(table.glimpse, now)
        self._reaching_in = cover_of(table.glimpse, now, self._drift)
        self.cover = no_cover(now) if settled else self._reaching_in
        self.rolling = loose(moving, self.cover)
        self.hand_in_view = bool(moving.any() or self.cover.solid.any())
        self.known = [self._drifted(die) for die in table.dice]

    @property
    def shows_a_change(self) -> bool:
        return bool(self._changed.any())

    @property
    def shows_a_change_in_the_open(self) -> bool:
        return bool((self._changed & ~grown(self.cover.hidden, 3)).any())

    @property
    def is_first_light(self) -> bool:
        """Whether a lamp or a waking camera shows a table that was too dark to know."""
        return self.now.light - self._table.glimpse.light > FIRST_LIGHT

    @cached_property
    def untouched(self) -> list[Die]:
        return [die for die in self.known if self._looks_as_before(die)]

    def dice_in_all(self, thrown: int | None) -> int | None:
        return thrown and thrown + len(self.untouched)

    def lying(self, dice: Sequence[Die]) -> list[Die]:
        """Those that are neither in a hand, nor known dice that peep out from under one."""
        held = self._held(dice)
        covered = [die for die in self.known if self.touches(self.cover.solid, [die], within=FACE)]
        return [die for die in dice if die not in held and not any(is_near(die, old) for old in covered)]

    def is_touched(self, dice: Sequence[Die]) -> bool:
        """Whether a finger could hide a pip. Furniture counts, since it may be a patient hand."""
        arm = self._reaching_in.solid
        beyond = arm & ~self._area_of(dice, SURROUNDINGS)
        return any(self.touches(arm, [die]) and self.touches(beyond, [die], within=REACH) for die in dice)

    def newcomers(self, dice: Sequence[Die]) -> list[Die]:
        """Those that were not there before. Pixels decide, so it matters little what was read last time."""
        return [
            die
            for die in dice
            if not self._looks_as_before(die) and (not die.doubtful or self.touches(self._changed, [die]))
        ]

    def shows_a_stray(self, dice: Sequence[Die], rolled: Mask) -> bool:
        """Whether something like a die has rolled in and stayed that is none of these dice."""
        if not dice:
            return False
        sharper = self.now.edges > 2 * carried(self._table.glimpse.edges, self._drift, onto=self.now.edges)
        explained = self._area_of(dice, SURROUNDINGS) | grown(self.cover.hidden | self.moving, 3)
        stray = self._changed & sharper & rolled & ~explained
        return bool(stray.sum() > STRAY * self._area_of(dice[:1], FOOTPRINT).sum())

    def was_nudged(self, die: Die) -> bool:
        return any(old.face == die.face and is_near(die, old) for old in self.known)

    def stands_in_for_another(self, die: Die) -> bool:
        """Whether it lies where a die lay that was never seen to leave. It may be that one, misread."""
        return any(is_near(die, old) for old in self.known)

    def rolled_in(self, dice: Sequence[Die], rolled: Mask) -> bool:
        """Whether a die's worth of loose motion was seen near them. Fingers give off less than that."""
        return bool((rolled & self._area_of(dice, RUN_UP)).sum() > self._area_of(dice[:1], FACE).sum())

    def could_have_slid(self, dice: Sequence[Die]) -> bool:
        """Whether dice with just these faces have left their places."""
        left = Counter(die.face for die in self.known if die not in self.untouched)
        return Counter(die.face for die in dice) <= left + Counter(self._table.lifted)

    def remembered(self, dice: Sequence[Die]) -> Tabletop:
        """The table with these dice on it. Where it is hidden, it stays as it was."""
        hidden = grown(self.cover.hidden | self.moving, 3) & ~self._area_of(dice, FOOTPRINT)
        glimpse = Glimpse(self._as_before_in(hidden)) if hidden.any() else self.now
        out_of_sight = [die for die in self.known if self.touches(hidden, [die], within=FACE)]
        return Tabletop(glimpse, (*dice, *out_of_sight), self._table.lifted if self.hand_in_view else ())

    def without_the_lifted(self) -> Tabletop:
        """The table less the dice whose places are now bare, so that any die that lands there is new."""
        unclear = grown(self.cover.hidden | self.moving, 2)
        lifted = [die for die in self.known if not self.touches(unclear, [die]) and self._is_bare(die)]
        if not lifted:
            return self._table
        picture = self._before.copy()
        for die in lifted:
            bare = cv2.mean(patch(self.now.picture, die, 1))
            cv2.circle(picture, (round(die.x), round(die.y)), round(FOOTPRINT * die.size), bare, cv2.FILLED)
        left = tuple(die for die in self.known if die not in lifted)
        return Tabletop(Glimpse(picture), left, self._table.lifted + tuple(die.face for die in lifted))

    def touches(self, mask: Mask, dice: Sequence[Die], within: float = FOOTPRINT) -> bool:
        return bool((mask & self._area_of(dice, within)).any())

    def _area_of(self, dice: Sequence[Die], radius: float) -> Mask:
        area, scale = nowhere(self.now), self.now.scale
        for die in dice:
            centre = int(die.x * scale), int(die.y * scale)
            cv2.circle(area.view(np.uint8), centre, round(radius * die.size * scale), (1,), cv2.FILLED)
        return area

    @cached_property
    def _before(self) -> Picture:
        """The remembered picture, as the camera would see it now."""
        drift = self._drift if self._drift is NO_DRIFT else self._drift / (1, 1, self.now.scale)
        return carried(self._table.glimpse.picture, drift, onto=self.now.picture)

    def _held(self, dice: Sequence[Die]) -> list[Die]:
        between = ~self._area_of(dice, FOOTPRINT)
        around = [self.cover.solid[self._area_of([die], SURROUNDINGS) & between] for die in dice]
        return [die for die, is_arm in zip(dice, around, strict=True) if is_arm.sum() > HELD * is_arm.size]

    def _drifted(self, die: Die) -> Die:
        x, y = self._drift @ (die.x, die.y, 1 / self.now.scale)
        return replace(die, x=float(x), y=float(y))

    def _looks_as_before(self, die: Die) -> bool:
        face, place = patch(self.now.picture, die, 0.75), patch(self._before, die, 0.75 + 2 * SEARCH)
        return bool(cv2.matchTemplate(place, face, cv2.TM_CCOEFF_NORMED).max() > SAME_LOOK)

    def _is_bare(self, die: Die) -> bool:
        now, before = (cv2.meanStdDev(patch(p, die, 1))[1].sum() for p in (self.now.picture, self._before))
        return bool(now < BARE * before)

    def _as_before_in(self, area: Mask) -> Picture:
        picture = self.now.picture.copy()
        height, width = picture.shape[:2]
        cv2.copyTo(self._before, cv2.resize(area.view(np.uint8), (width, height)), picture)
        return picture


def is_near(die: Die, other: Die) -> bool:
    return dist((die.x, die.y), (other.x, other.y)) < NUDGE * die.size


def patch(picture: Picture, die: Die, edges: float) -> Plane:
    """The square around a die, at a size that is the same for all dice."""
    side, zoom = round(PATCH * edges), PATCH / die.size
    to_patch = np.array([[zoom, 0, side / 2 - zoom * die.x], [0, zoom, side / 2 - zoom * die.y]])
    square = cv2.warpAffine(picture, to_patch, (side, side), borderMode=cv2.BORDER_REPLICATE)
    return cv2.GaussianBlur(square, (0, 0), 1.2)
