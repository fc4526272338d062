"""The second model's say on what it alone has learnt: wilds, glare, and the tokens of board games."""

from collections.abc import Iterator
from functools import cache

import numpy as np

from companion.vision.reader.marks import LETTERS, MARKS, NUMERALS, PIPS, WILDS
from companion.vision.reader.network import SECOND_MODEL, Model
from companion.vision.reader.patches import View, Window
from companion.vision.reader.poses import Floats, Poses
from companion.vision.reader.reading import Mask
from companion.vision.reader.search import BRIEF, Effort, Search, classified, searches, with_faces
from companion.vision.reader.selection import FAINT, LIKELY

_PIP_PLACES = Window(side=3, span=0.75)
_IS_PIPS, _IS_PRINT, _IS_WILD = (
    np.array([mark in kind for mark in MARKS]) for kind in (PIPS, NUMERALS + LETTERS, WILDS)
)


@cache
def second_model() -> Model:
    return Model.load(SECOND_MODEL)


def checked_searches(
    view: View, model: Model, first: Effort = BRIEF, within: Mask | None = None
) -> Iterator[Search]:
    """Yields each search, with a second opinion on the faces that have no pips, or are in glare."""
    for found in searches(view, model, first, within):
        chances = found.chances.copy()
        is_open = ~_IS_PIPS[_likeliest(chances)] | _is_in_glare(view, found.poses)
        is_open &= chances[:, 0] < 1 - FAINT
        if is_open.any():
            second = classified(view, found.poses[is_open], second_model().classifier, turns=4)
            chances[is_open] = pooled(chances[is_open], second)
        yield found._replace(chances=chances)


def pooled(first: Floats, second: Floats) -> Floats:
    """Both opinions of each face. The first says whether it is a die, unless the second sees mere print."""
    wilds = second * _IS_WILD
    # The first model has no say on wilds, so its vote goes to them as far as the second's does.
    own = first * (1 - wilds.sum(axis=1, keepdims=True)) + wilds * (1 - first[:, :1])
    faces = own + second
    is_a_token = _IS_PRINT[_likeliest(faces)] & (second[:, 0] > LIKELY)
    return with_faces(np.where(is_a_token[:, None], np.maximum(first, second), first), faces[:, 1:])


def _likeliest(chances: Floats) -> Floats:
    """The index in MARKS of what each shows, if it is a die."""
    return np.asarray(chances[:, 1:].argmax(axis=1) + 1)


def _is_in_glare(view: View, poses: Poses) -> Mask:
    """For each face, whether a place where a pip could be is burnt out."""
    return np.asarray(_PIP_PLACES.cut(view.channels, poses)[..., 3].max(axis=1) == 255)
