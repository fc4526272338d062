"""A picture in, dice out."""

import numpy as np

from companion.vision.reader.colours import odd_ones
from companion.vision.reader.detections import Detection, detect
from companion.vision.reader.die_size import find_die_size
from companion.vision.reader.leaning import leaning_ones
from companion.vision.reader.marks import PIPS, UNKNOWN, plain_mark
from companion.vision.reader.network import Model
from companion.vision.reader.reading import Die, Face, Mask, Picture, Reading
from companion.vision.reader.selection import SURE, Selection, at_a_guessed_size, is_letter_set, select
from companion.vision.reader.taught import Taught

_UNKNOWN = 0.8  # A face that is less strange than this gets a guess.
_SURE_OF_PRINT = 0.95  # Letters and numerals are more like each other, and like clutter, than pips are.
_WORTH_A_SEARCH, _EASY = 0.2, 0.95  # Confidences.
_LETTERS: dict[str, Face] = {"L": "L", "C": "C", "R": "R"}


class Reader:
    """Keeps nothing between pictures, so threads may share one."""

    def __init__(self, model: Model | None = None) -> None:
        self._model = model or Model.load()
        self.taught = Taught()

    def read(
        self,
        picture: Picture,
        die_size: float | None = None,
        expected: int | None = None,
        letters: bool | None = None,
        from_above: bool = False,
        within: Mask | None = None,
    ) -> Reading:
        """The dice in a picture, from left to right.

        `die_size` is the rough edge of a die in pixels; finding it takes several times as long as reading.
        `expected` is how many dice there should be.
        `letters` says whether they are a letter set; left out, they are if a letter shows.
        `from_above` says that the camera is known to be overhead, so that a slanting top must lean.
        `within` is a small mask of the picture, outside which no die is sought.
        """
        if not (size := die_size or find_die_size(picture, self._model, within)):
            return Reading((), sure=False)
        for detections in detect(picture, size, self._model, within, self.taught):
            weighed = detections if die_size else at_a_guessed_size(detections, min(picture.shape[:2]))
            is_lettered = is_letter_set(weighed) if letters is None else letters
            selection = select(weighed, size, expected, is_lettered, is_sized=bool(die_size))
            reading = _reading(picture, selection, is_lettered, from_above)
            # With neither size nor count, nothing would tell that a brief search has missed a die.
            if (die_size or expected) and (_is_plain(reading, weighed) or not (reading.dice or expected)):
                break
        return reading


def _is_plain(reading: Reading, detections: list[Detection]) -> bool:
    """Whether a longer search would be wasted. Where one die is hard to see, another may be missed."""
    seen = [each.confidence for each in detections if each.confidence > _WORTH_A_SEARCH]
    return reading.sure and len(seen) == len(reading.dice) and min(seen) > _EASY


def _reading(picture: Picture, selection: Selection, letters: bool, from_above: bool) -> Reading:
    found = sorted(selection.dice, key=lambda detection: detection.x)
    tops = np.array([detection.pose for detection in found]).reshape(-1, 2, 3)
    leans = leaning_ones([detection.squareness for detection in found], from_above)
    oddities = zip(found, odd_ones(picture, tops), leans, strict=True)
    dice = tuple(_die(each, letters, odd, leaning) for each, odd, leaning in oddities)
    return Reading(dice, sure=selection.is_complete and not any(d.doubtful or d.leaning for d in dice))


def _die(detection: Detection, letters: bool, odd: bool, leaning: bool) -> Die:
    mark, unknown = plain_mark(detection.known_mark), detection.strangeness > _UNKNOWN
    face: Face = "." if letters and detection.known_mark == "1" else _LETTERS.get(mark) or int(mark)
    is_of_another_set = isinstance(face, str) != letters
    doubtful = (
        detection.mark == UNKNOWN
        or is_of_another_set
        or detection.confidence < (SURE if detection.mark in PIPS else _SURE_OF_PRINT)
    )
    place, lie = (detection.x, detection.y, detection.size), (detection.squareness, detection.degrees)
    return Die(face, *place, detection.confidence, doubtful, odd, leaning, *lie, unknown)
