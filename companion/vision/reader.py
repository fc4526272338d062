"""A picture in, dice out."""

import numpy as np

from companion.vision.colours import odd_ones
from companion.vision.network import Model
from companion.vision.reading import Die, Face, Picture, Reading
from companion.vision.sightings import Sighting, find_die_size, sight
from companion.vision.verdict import Verdict, weigh

_LETTERS: dict[str, Face] = {"L": "L", "C": "C", "*": "C", "R": "R"}


class Reader:
    """Keeps nothing between pictures, so threads may share one."""

    def __init__(self, model: Model | None = None) -> None:
        self._model = model or Model.load()

    def read(
        self,
        picture: Picture,
        die_size: float | None = None,
        expected: int | None = None,
        letters: bool | None = None,
    ) -> Reading:
        """The dice in a picture, from left to right.

        `die_size` is the rough edge of a die in pixels; finding it takes several times as long as reading.
        `expected` is how many dice there should be.
        `letters` says whether they are a letter set; left out, they are if a letter shows.
        """
        die_size = die_size or find_die_size(picture, self._model)
        verdict = weigh(sight(picture, die_size, self._model) if die_size else [], expected)
        found = sorted(verdict.dice, key=lambda sighting: sighting.x)
        if letters is None:
            letters = _is_letter_set(found)
        odd = odd_ones(picture, np.array([sighting.pose for sighting in found]))
        dice = tuple(_die(each, verdict, letters, is_odd) for each, is_odd in zip(found, odd, strict=True))
        return Reading(dice, sure=verdict.is_complete and not any(die.doubtful for die in dice))


def _is_letter_set(found: list[Sighting]) -> bool:
    lettered = sum(sighting.mark in _LETTERS for sighting in found)
    return lettered > 0 and lettered >= sum(sighting.mark in "23456" for sighting in found)


def _die(sighting: Sighting, verdict: Verdict, letters: bool, odd: bool) -> Die:
    mark = sighting.mark
    face: Face = "." if letters and mark == "1" else _LETTERS.get(mark) or int(mark)
    is_of_another_set = isinstance(face, str) != letters
    doubtful = is_of_another_set or verdict.doubts(sighting)
    return Die(face, sighting.x, sighting.y, sighting.size, sighting.confidence, doubtful, odd)
