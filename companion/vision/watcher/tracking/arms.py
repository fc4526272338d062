"""Finds arms as shapes that reach in from a side. Colour is no guide: tables come in every skin colour."""

from dataclasses import dataclass
from functools import cache
from math import inf

import cv2
import numpy as np

from companion.vision.reader.reading import Mask
from companion.vision.watcher.tracking.motion import (
    MARGIN,
    NO_STEP,
    Plane,
    Thumbnail,
    channel_max,
    channel_min,
    dilated,
    eroded,
    gradient_of,
    joined_to,
    nowhere,
    step_between,
    without_specks,
)

CONTRAST_TONES = 18
FAINT_SHADE_TONES = 5
SAME_HUE_TONES = 10
SHARP_OUTLINE_TONES = 13

DARK_LEVEL = 70  # Below this, hue is only noise.
DEEPEST_SHADOW = 0.3  # The share of the light that is left.
SHADOW_TINT = 0.06  # How far a shadow's colours may stray, as a share of its brightness.
NOISE_LEVELS = 3
SMALLEST_SHARE = 0.02  # Of the picture.
SMALLEST_PART_SHARE = 0.008  # An arm falls into parts where it looks like a shadow.
HAND_SHARE = 0.06  # Of the picture, until the size of the dice is known.
HAND_DICE = 9  # A hand covers more than the area of so many dice.
DICE_SHARE = 0.75
GHOST_RATIO = 1.25  # How much stronger the outline was before, when something has left rather than come.


@dataclass(frozen=True)
class Cover:
    """What reaches in over the table. The table is `hidden` by arms and shadows; only arms are `solid`."""

    hidden: Mask
    solid: Mask
    shaded: Mask  # Every pixel that is darker than the table, however faintly.
    arms: list[Mask]
    at_a_side: Mask  # Whatever reaches in, however small, except shadows.
    unlike: Mask  # Every pixel that differs from the table.
    sharpness: Plane  # How steeply the difference from the table begins.

    @property
    def reaches_in(self) -> bool:
        """Whether an arm touches a side of the picture. A cup that stands by itself does not."""
        return any((arm & rim_of(arm.shape)).any() for arm in self.arms)


def cover_of(table: Thumbnail, now: Thumbnail, die_pixels: float, dice: Mask) -> Cover:
    """The arms and shadows over `table`, which must be in the present light. `die_pixels` is a die's area."""
    step = step_between(table.tones, now.tones)
    lightest, darkest = channel_max(step), channel_min(step)
    # Skin may be just as bright as wood, but is redder.
    unlike = (lightest - darkest > SAME_HUE_TONES) & (channel_max(now.small) > DARK_LEVEL)
    unlike |= (lightest > NO_STEP + CONTRAST_TONES) | (darkest < NO_STEP - CONTRAST_TONES)
    hidden, solid, at_a_side = nowhere(now), nowhere(now), nowhere(now)
    arms, sharpness = [], now.edges
    # An arm may seem to be cut off where it crosses something of its own colour.
    hand_pixels = max(SMALLEST_SHARE * unlike.size, HAND_DICE * die_pixels or HAND_SHARE * unlike.size)
    if shapes := shapes_at_a_side(dilated(eroded(unlike, 2), 2), or_larger_than=hand_pixels):
        is_no_shadow = ~_is_only_darker(table, now)
        sharpness = cv2.min(gradient_of(step), now.edges)
    for shape in shapes:
        if np.count_nonzero(shape & dice) > DICE_SHARE * np.count_nonzero(shape) or _has_left(
            shape, table, now
        ):
            continue
        body = _tidied(shape & is_no_shadow)
        at_a_side |= body
        if np.count_nonzero(shape) >= SMALLEST_SHARE * shape.size:
            hidden |= shape
            if is_an_arm(shape, sharpness, dice):
                arms.append(shape)
                solid |= without_specks(body, round(SMALLEST_PART_SHARE * body.size))
    return Cover(hidden, solid, lightest < NO_STEP - FAINT_SHADE_TONES, arms, at_a_side, unlike, sharpness)


def is_an_arm(shape: Mask, sharpness: Plane, dice: Mask) -> bool:
    """Whether a shape is not mostly dice and has a sharp outline, which a patch of light lacks."""
    if np.count_nonzero(shape & dice) > DICE_SHARE * np.count_nonzero(shape):
        return False
    outline = _outline_of(shape) & ~dice
    return bool(outline.any() and sharpness[outline].mean() > SHARP_OUTLINE_TONES)


def _outline_of(shape: Mask) -> Mask:
    return dilated(shape, 1) & ~eroded(shape, 1)


def shapes_at_a_side(mask: Mask, or_larger_than: float = inf) -> list[Mask]:
    if not mask.any():
        return []
    _, labels = cv2.connectedComponents(mask.view(np.uint8))
    large = np.flatnonzero(np.bincount(labels[mask]) > or_larger_than)
    return [labels == label for label in {*labels[mask & rim_of(mask.shape)].tolist(), *large.tolist()}]


@cache
def rim_of(shape: tuple[int, ...]) -> Mask:
    rim = np.ones(shape, bool)
    rim[MARGIN + 1 : -MARGIN - 1, MARGIN + 1 : -MARGIN - 1] = False
    return rim


def loose(moving: Mask, cover: Cover) -> Mask:
    """The motion that is joined to no arm and no side: something rolls by itself."""
    if not moving.any():
        return moving
    return moving & ~joined_to(cover.hidden | rim_of(moving.shape), dilated(moving | cover.hidden, 3))


def _has_left(shape: Mask, table: Thumbnail, now: Thumbnail) -> bool:
    """Whether the shape is of something that has gone: its outline is in the background, not this frame."""
    edges = now.edges[outline := _outline_of(shape)]
    if 2 * np.count_nonzero(edges > SHARP_OUTLINE_TONES) >= len(edges):
        return False
    return bool(np.median(table.edges[outline]) > GHOST_RATIO * np.median(edges) + NOISE_LEVELS)


def _is_only_darker(table: Thumbnail, now: Thumbnail) -> Mask:
    before, after = (cv2.cvtColor(each.small, cv2.COLOR_BGR2GRAY) for each in (table, now))
    light = cv2.divide(after, before, scale=255)
    shaded = cv2.multiply(table.small, cv2.cvtColor(light, cv2.COLOR_GRAY2BGR), scale=1 / 255)
    allowed = cv2.convertScaleAbs(after, alpha=SHADOW_TINT, beta=NOISE_LEVELS)
    tint = channel_max(cv2.absdiff(shaded, now.small))
    return np.asarray((tint < allowed) & (light > 255 * DEEPEST_SHADOW))


def _tidied(mask: Mask) -> Mask:
    """The mask without the threads that a shadow's edge leaves, or the gaps between fingers."""
    return eroded(dilated(eroded(mask, 1), 2), 1)
