"""Turns what a search has found into a reading, and says whether to search on."""

from dataclasses import dataclass, replace
from math import dist, log
from typing import NamedTuple

import numpy as np

from companion.vision.reader.colours import odd_ones
from companion.vision.reader.detections import Detection, Findings
from companion.vision.reader.leaning import leaning_ones
from companion.vision.reader.marks import PIPS, UNKNOWN, plain_mark
from companion.vision.reader.reading import Die, Face, Picture, Reading
from companion.vision.reader.selection import (
    COUNT_AGREES,
    SURE,
    Selection,
    at_a_guessed_size,
    is_letter_set,
    select,
)

_UNKNOWN = 0.8  # A face that is less likely than this to be unknown gets a guess.
_SURE_OF_PRINT = 0.95  # Letters and numerals are more like each other, and like clutter, than pips are.
_WORTH_A_SEARCH, _EASY = 0.2, 0.95  # Confidences.
_MAYBE_ANOTHER, _ANOTHER_DIE = 1, 3  # Log-odds of a spot that is on none of the dice.
_REACH_OF_A_LETTER = 0.2  # From the middle of its face, in edges.
_LETTERS: dict[str, Face] = {"L": "L", "C": "C", "R": "R"}


@dataclass(frozen=True)
class Question:
    """What `Reader.read` was told, with a size for the dice."""

    picture: Picture
    die_size: float
    is_sized: bool  # If not, the size is a guess.
    expected: int | None
    letters: bool | None
    from_above: bool


class Answer(NamedTuple):
    reading: Reading
    is_lettered: bool
    is_final: bool  # A longer search would be wasted.


def answer_to(question: Question, found: Findings) -> Answer:
    picture, expected, is_sized = question.picture, question.expected, question.is_sized
    weighed = found.detections if is_sized else at_a_guessed_size(found.detections, min(picture.shape[:2]))
    is_lettered = is_letter_set(weighed) if question.letters is None else question.letters
    selection = select(weighed, question.die_size, expected, is_lettered, is_sized)
    another = found.odds_of_another(selection.dice) - (log(COUNT_AGREES) if expected else 0)
    if another > _ANOTHER_DIE:
        selection = replace(selection, is_complete=False)
    reading = _reading(picture, selection, is_lettered, question.from_above)
    is_empty = is_sized and not (reading.dice or expected)
    is_all = bool(is_sized or expected) or another < _MAYBE_ANOTHER
    return Answer(reading, is_lettered, is_final=is_empty or (is_all and _is_plain(reading, weighed)))


def reconciled(first: Reading, second: Reading) -> Reading:
    """Merges two readings. The second is the better guess, but a die is sure only if both have it."""
    dice = tuple(die if _has(first, die) else replace(die, doubtful=True) for die in second.dice)
    do_agree = len(first.dice) == len(dice) and all(_has(first, die) for die in dice)
    return first if do_agree and first.sure else Reading(dice, sure=do_agree and second.sure)


def _has(reading: Reading, die: Die) -> bool:
    near = (each for each in reading.dice if dist((each.x, each.y), (die.x, die.y)) < die.size / 2)
    return any(each.face == die.face and not each.unknown for each in near)


def _is_plain(reading: Reading, detections: list[Detection]) -> bool:
    """Whether the reading is sure and nothing was hard to see. If one die was, another may be missed."""
    seen = [each.confidence for each in detections if each.confidence > _WORTH_A_SEARCH]
    return reading.sure and len(seen) == len(reading.dice) and min(seen) > _EASY


def _reading(picture: Picture, selection: Selection, letters: bool, from_above: bool) -> Reading:
    found = sorted(selection.dice, key=lambda detection: detection.x)
    tops = np.array([detection.pose for detection in found]).reshape(-1, 2, 3)
    leans = leaning_ones([detection.squareness for detection in found], from_above)
    oddities = zip(found, odd_ones(picture, tops), leans, strict=True)
    dice = tuple(_die(each, picture, letters, odd, leaning) for each, odd, leaning in oddities)
    return Reading(dice, sure=selection.is_complete and not any(d.doubtful or d.leaning for d in dice))


def _is_cut(die: Detection, picture: Picture) -> bool:
    """Whether the picture's edge may cut the die's letter. Half a C passes for an L."""
    height, width = picture.shape[:2]
    return min(die.x, die.y, width - die.x, height - die.y) < _REACH_OF_A_LETTER * die.size


def _die(detection: Detection, picture: Picture, letters: bool, odd: bool, leaning: bool) -> Die:
    mark, unknown = plain_mark(detection.known_mark), detection.chance_unknown > _UNKNOWN
    face: Face = "." if letters and detection.known_mark == "1" else _LETTERS.get(mark) or int(mark)
    is_of_another_set = isinstance(face, str) != letters
    doubtful = (
        detection.mark == UNKNOWN
        or is_of_another_set
        or (letters and _is_cut(detection, picture))
        or detection.confidence < (SURE if detection.mark in PIPS else _SURE_OF_PRINT)
    )
    place, lie = (detection.x, detection.y, detection.size), (detection.squareness, detection.degrees)
    return Die(face, *place, detection.confidence, doubtful, odd, leaning, *lie, unknown)
