"""The table as it was last seen at rest, and how a frame differs from it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import log

import cv2
import numpy as np

from companion.vision.reader.reading import Die, Picture
from companion.vision.watcher.arms import cover_of, loose, no_cover
from companion.vision.watcher.motion import NO_DRIFT, Mask, Plane, Thumbnail, carried, compare, grown, nowhere
from companion.vision.watcher.tracking import JOLT, STRIKE, LastSeen, TrackedDie, is_near

# Distances are in edges of a die.
FACE = 0.5
FOOTPRINT = 0.75
SURROUNDINGS = 1.4
REACH = 1.8
RUN_UP = 2.5
SEARCH = 0.25

PATCH = 32  # Pixels to which a die's edge is scaled for comparing.
SAME_LOOK = 0.85  # Correlation.
BARE = 0.3  # The share of a die's contrast that is left when it has gone.
FIRST_LIGHT = log(2)
STRAY = 0.5  # The share of a footprint.
HELD = 0.55  # The share of a die's surroundings that is arm.
TUMBLED = 0.4  # The share of a face on which loose motion was seen.


@dataclass(frozen=True)
class Background:
    """A picture with the arms left out, and the dice that lie there, under an arm or not."""

    thumbnail: Thumbnail
    pieces: tuple[TrackedDie, ...] = ()
    lifted: tuple[TrackedDie, ...] = ()  # Those that have left their places and may turn up elsewhere.


class Comparison:
    """One frame held against the remembered table.

    `moving` is what has just moved. Once the table has `settled`, nothing in view is taken for an arm.
    """

    def __init__(
        self, table: Background, now: Thumbnail, seconds: float, moving: Mask, settled: bool
    ) -> None:
        self._table, self.now, self.seconds, self.moving = table, now, seconds, moving
        self._changed, self._drift = compare(table.thumbnail, now)
        self._reaching_in = cover_of(table.thumbnail, now, self._drift)
        self.cover = no_cover(now) if settled else self._reaching_in
        self.rolling = loose(moving, self.cover)
        self.hand_in_view = bool(moving.any() or self.cover.solid.any())
        self.known = [self._drifted(piece) for piece in table.pieces]
        self.lifted = [self._drifted(piece) for piece in table.lifted]
        if moving.any():
            self.known = [replace(piece, last_seen=self._last_seen(piece)) for piece in self.known]
            self.lifted = [replace(piece, last_seen=self._traced(piece)) for piece in self.lifted]

    @property
    def shows_a_change(self) -> bool:
        return bool(self._changed.any())

    @property
    def shows_a_change_in_the_open(self) -> bool:
        return bool((self._changed & ~grown(self.cover.hidden, 3)).any())

    @property
    def is_first_light(self) -> bool:
        """Whether a lamp or a waking camera shows a table that was too dark to know."""
        return self.now.light - self._table.thumbnail.light > FIRST_LIGHT

    @cached_property
    def unclear(self) -> Mask:
        return grown(self.cover.hidden | self.moving, 3)

    @cached_property
    def untouched(self) -> list[TrackedDie]:
        return [piece for piece in self.known if self._looks_as_before(piece.die)]

    @property
    def missing(self) -> list[TrackedDie]:
        return [piece for piece in self.known if piece not in self.untouched] + self.lifted

    def lying(self, dice: Sequence[Die]) -> list[Die]:
        """Those that are neither in a hand, nor known dice that peep out from under one."""
        held = self._held(dice)
        covered = [piece.die for piece in self.known if self.touches(self.cover.solid, [piece.die], FACE)]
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

    def shows_a_stray(self, dice: Sequence[Die], rolled: Mask, die_size: float) -> bool:
        """Whether something like a die has rolled in and stayed that is none of these dice."""
        stray = self._come & rolled & ~self._area_of(dice, SURROUNDINGS) & ~self.unclear
        return bool(stray.sum() > STRAY * np.pi * (FOOTPRINT * die_size * self.now.scale) ** 2)

    def rolled_in(self, dice: Sequence[Die], rolled: Mask) -> bool:
        """Whether a die's worth of loose motion was seen near them. Fingers give off less than that."""
        return bool((rolled & self._area_of(dice, RUN_UP)).sum() > self._area_of(dice[:1], FACE).sum())

    def rolled_to_its_place(self, die: Die, rolled: Mask) -> bool:
        face = self._area_of([die], FACE)
        return bool((rolled & face).sum() > TUMBLED * face.sum())

    def came_from_afar(self, die: Die, rolled: Mask) -> bool:
        run_up = rolled & ~self._area_of([die], SURROUNDINGS)
        return self.rolled_to_its_place(die, rolled) and self.rolled_in([die], run_up)

    def kept_to(self, ways: Sequence[tuple[Die, Die]], rolled: Mask) -> bool:
        """Whether nothing moved by itself but along these straight ways."""
        steps = [
            replace(end, x=x, y=y)
            for start, end in ways
            for x, y in np.linspace((start.x, start.y), (end.x, end.y), 12)
        ]
        return not (rolled & ~self._area_of(steps, SURROUNDINGS)).any()

    def followed(self) -> Background:
        """The table less the dice whose places are now bare, so that any die that lands there is new."""
        table, gone = self._table, [piece for piece in self.known if self._is_bare(piece.die)]
        if not gone:  # The picture stays as it was, and so must the places in it.
            return Background(
                table.thumbnail, _seen_as(table.pieces, self.known), _seen_as(table.lifted, self.lifted)
            )
        picture = self._before.copy()
        for die in (piece.die for piece in gone):
            bare = cv2.mean(patch(self.now.picture, die, 1))
            cv2.circle(picture, (round(die.x), round(die.y)), round(FOOTPRINT * die.size), bare, cv2.FILLED)
        left = tuple(piece for piece in self.known if piece not in gone)
        return Background(Thumbnail(picture), left, (*self.lifted, *gone))

    def remembered(self, seen: Sequence[TrackedDie]) -> Background:
        """The table with these dice on it. Where it is hidden, it stays as it was."""
        clear_of_dice = ~self._area_of([piece.die for piece in seen], FOOTPRINT)
        hidden, thumbnail = self.unclear & clear_of_dice, self.now
        if hidden.any():
            # An arm's shadow that was remembered would look like an arm itself, once it had gone.
            shadow = self.cover.shaded & ~grown(self._changed, 2) & clear_of_dice
            thumbnail = Thumbnail(self._as_before_in(hidden | shadow))
        numbers = {piece.number for piece in seen}
        unseen = [piece for piece in self.known if piece.number not in numbers]
        overlooked = [
            piece
            for piece in self.untouched
            if not piece.die.doubtful and not any(is_near(piece.die, other.die) for other in seen)
        ]
        stayed = [each for each in unseen if each in overlooked or self.touches(hidden, [each.die], FACE)]
        lifted = [each for each in unseen + self.lifted if each not in stayed and each.number not in numbers]
        at_rest = [replace(piece, last_seen=LastSeen.AT_REST) for piece in seen]
        return Background(thumbnail, (*at_rest, *stayed), tuple(lifted) if self.hand_in_view else ())

    def touches(self, mask: Mask, dice: Sequence[Die], within: float = FOOTPRINT) -> bool:
        return bool((mask & self._area_of(dice, within)).any())

    def _last_seen(self, piece: TrackedDie) -> LastSeen:
        if self.touches(self.cover.hidden | (self.moving & ~self.rolling), [piece.die], FACE):
            return LastSeen.IN_HAND
        if self.touches(self._changed, [piece.die], FACE):
            return self._traced(piece)
        return LastSeen.AMID_MOTION

    def _traced(self, piece: TrackedDie) -> LastSeen:
        """A die that was jolted or struck is still close by. One that has left no trace was taken."""
        if piece.last_seen is LastSeen.IN_HAND:
            return piece.last_seen
        reach = JOLT if piece.last_seen is LastSeen.AT_REST else STRIKE
        is_close_by = self.touches(self._come & ~grown(self.cover.hidden, 2), [piece.die], reach)
        return piece.last_seen if is_close_by else LastSeen.IN_HAND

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
        return carried(self._table.thumbnail.picture, drift, onto=self.now.picture)

    @cached_property
    def _come(self) -> Mask:
        """Where something has come, rather than gone."""
        before = carried(self._table.thumbnail.edges, self._drift, onto=self.now.edges)
        return self._changed & (self.now.edges > 2 * before)

    def _held(self, dice: Sequence[Die]) -> list[Die]:
        between = ~self._area_of(dice, FOOTPRINT)
        around = [self.cover.solid[self._area_of([die], SURROUNDINGS) & between] for die in dice]
        return [die for die, is_arm in zip(dice, around, strict=True) if is_arm.sum() > HELD * is_arm.size]

    def _drifted(self, piece: TrackedDie) -> TrackedDie:
        x, y = self._drift @ (piece.die.x, piece.die.y, 1 / self.now.scale)
        return replace(piece, die=replace(piece.die, x=float(x), y=float(y)))

    def _looks_as_before(self, die: Die) -> bool:
        face, place = patch(self.now.picture, die, 0.75), patch(self._before, die, 0.75 + 2 * SEARCH)
        return bool(cv2.matchTemplate(place, face, cv2.TM_CCOEFF_NORMED).max() > SAME_LOOK)

    def _is_bare(self, die: Die) -> bool:
        if self.touches(self.unclear, [die]) or not self.touches(self._changed, [die]):
            return False
        now, before = (cv2.meanStdDev(patch(p, die, 1))[1].sum() for p in (self.now.picture, self._before))
        return bool(now < BARE * before)

    def _as_before_in(self, area: Mask) -> Picture:
        picture = self.now.picture.copy()
        height, width = picture.shape[:2]
        cv2.copyTo(self._before, cv2.resize(area.view(np.uint8), (width, height)), picture)
        return picture


def _seen_as(pieces: Sequence[TrackedDie], seen: Sequence[TrackedDie]) -> tuple[TrackedDie, ...]:
    return tuple(replace(piece, last_seen=now.last_seen) for piece, now in zip(pieces, seen, strict=True))


def patch(picture: Picture, die: Die, edges: float) -> Plane:
    """The square around a die, at a size that is the same for all dice."""
    side, zoom = round(PATCH * edges), PATCH / die.size
    to_patch = np.array([[zoom, 0, side / 2 - zoom * die.x], [0, zoom, side / 2 - zoom * die.y]])
    square = cv2.warpAffine(picture, to_patch, (side, side), borderMode=cv2.BORDER_REPLICATE)
    return cv2.GaussianBlur(square, (0, 0), 1.2)
