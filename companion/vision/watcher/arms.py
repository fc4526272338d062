"""Arms are told by their shape, since tables come in every colour of skin: they reach in from a side."""

from dataclasses import dataclass

import cv2
import numpy as np

from companion.vision.watcher.motion import (
    LOG_LEVELS,
    MARGIN,
    Drift,
    Mask,
    Plane,
    Thumbnail,
    carried,
    grown,
    nowhere,
    shrunk,
    steepness,
    strongest,
)

CONTRAST = 0.18
FAINT_SHADE = 0.05
SAME_HUE = 0.1
DARK = 70  # Grey level.
SMALLEST = 0.02  # Share of the picture.
SHARP_OUTLINE = 0.13
GHOST = 1.25  # How much stronger the outline was before, when something has left rather than come.


@dataclass(frozen=True)
class Cover:
    """What reaches in over the table. The table is `hidden` by arms and shadows; only arms are `solid`."""

    hidden: Mask
    solid: Mask
    shaded: Mask  # However faintly, and wherever.


def no_cover(now: Thumbnail) -> Cover:
    return Cover(nowhere(now), nowhere(now), nowhere(now))


def cover_of(table: Thumbnail, now: Thumbnail, drift: Drift) -> Cover:
    step = without_the_light(now.tones - carried(relit(table, now), drift, onto=now.tones))
    hidden = solid = nowhere(now)
    for shape in shapes_at_a_side(unlike_the_table(step, now)):
        outline = grown(shape, 1) & ~shrunk(shape, 1)
        if shape.mean() < SMALLEST or has_left(outline, table, now, drift):
            continue
        is_solid = outline.any() and steepness(step)[outline].mean() > SHARP_OUTLINE
        hidden, solid = hidden | shape, solid | shape if is_solid else solid
    return Cover(hidden, solid, shaded=strongest(step) < -FAINT_SHADE)


def relit(table: Thumbnail, now: Thumbnail) -> Plane:
    """Its tones under the present lamp. Strong colours would otherwise seem to have changed hue."""
    before, after = (strongest(each.small)[::6, ::6] + 1.0 for each in (table, now))
    gain = float(np.median(after / before))
    return cv2.LUT(cv2.convertScaleAbs(table.small, alpha=gain), LOG_LEVELS)


def without_the_light(step: Plane) -> Plane:
    """Take away the step that the table as a whole has made. It keeps its hue, which an arm seldom has."""
    sample = step[::6, ::6].reshape(-1, 3)
    same_hue = sample[np.ptp(sample, axis=1) < SAME_HUE]
    lit: Plane = step - np.median(same_hue if len(same_hue) > len(sample) / 5 else sample, axis=0)
    return lit


def unlike_the_table(step: Plane, now: Thumbnail) -> Mask:
    """Skin may be just as bright as wood, but is redder. In the dark, hue is only noise."""
    other_hue = (strongest(step) + strongest(-step) > SAME_HUE) & (strongest(now.small) > DARK)
    return grown(shrunk((strongest(np.abs(step)) > CONTRAST) | other_hue, 2), 2)


def has_left(outline: Mask, table: Thumbnail, now: Thumbnail, drift: Drift) -> bool:
    """An outline that is in the remembered table, and not in this frame, is of something that has gone."""
    before = carried(table.edges, drift, onto=now.edges)
    return bool(before[outline].sum() > GHOST * now.edges[outline].sum())


def shapes_at_a_side(mask: Mask) -> list[Mask]:
    _, labels = cv2.connectedComponents(mask.view(np.uint8))
    rim = MARGIN + 1
    sides = [labels[:rim], labels[-rim:], labels[:, :rim], labels[:, -rim:]]
    return [labels == label for label in np.unique(np.concatenate(sides, axis=None)) if label]


def loose(moving: Mask, cover: Cover) -> Mask:
    """The motion that is joined to no arm and no side: something rolls by itself."""
    if not moving.any():
        return moving
    for shape in shapes_at_a_side(grown(moving | cover.hidden, 3)):
        moving = moving & ~shape
    return moving
