"""Turns what a search has found into a reading, and says whether to search on."""

from dataclasses import dataclass, replace
from math import dist, exp, log
from typing import NamedTuple

import numpy as np

from companion.vision.reader.colours import odd_ones
from companion.vision.reader.detections import Detection, Findings
from companion.vision.reader.leaning import leaning_ones
from companion.vision.reader.marks import LETTERS, MARKS, NUMERALS, UNKNOWN, plain_mark
from companion.vision.reader.reading import Die, Face, Picture, Reading, Suspect
from companion.vision.reader.selection import (
    COUNT_AGREES,
    SURE,
    Selection,
    at_a_guessed_size,
    is_letter_set,
    is_of_another_size,
    select,
    vouched_for,
)

_UNKNOWN = 0.8  # A face that is less likely than this to be unknown gets a guess.
_FITS = 0.02  # The chance from which a face is still possible.
# Letters and numerals are more like each other, and like clutter, than pips are.
_SURE_OF_PRINT = dict.fromkeys(LETTERS, 0.9) | dict.fromkeys(NUMERALS, 0.95)
_WORTH_A_SEARCH, _EASY = 0.2, 0.95  # Confidences.
_MAYBE_ANOTHER, _ANOTHER_DIE = 1, 3  # Log-odds of a spot that is on none of the dice.
_REACH_OF_A_LETTER = 0.2  # From the middle of its face, in edges.
_LETTERS: dict[str, Face] = {"L": "L", "C": "C", "R": "R", "W": "W"}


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
    selection = select(weighed, question.die_size, expected, is_lettered)
    odds, spot = found.likeliest_other(selection.dice)
    suspects = [Suspect(each.x, each.y, each.size, each.presence) for each in selection.suspects]
    if (another := odds - (log(COUNT_AGREES) if expected else 0)) > _ANOTHER_DIE:
        selection = replace(selection, is_complete=False)
        suspects = suspects or [Suspect(*spot, question.die_size, 1 / (1 + exp(-odds)))]
    reading = replace(_reading(question, selection, is_lettered), suspects=tuple(suspects))
    is_empty = is_sized and not (reading.dice or expected)
    is_all = bool(is_sized or expected) or another < _MAYBE_ANOTHER
    return Answer(reading, is_lettered, is_final=is_empty or (is_all and _is_plain(reading, weighed)))


def reconciled(first: Reading, second: Reading) -> Reading:
    """Merges two readings. The second is the better guess, but a die is sure only if both have it."""
    dice = tuple(die if _has(first, die) else replace(die, doubtful=True) for die in second.dice)
    do_agree = len(first.dice) == len(dice) and all(_has(first, die) for die in dice)
    if do_agree and first.sure:
        return first
    lost = (Suspect(die.x, die.y, die.size, die.confidence) for die in first.dice if not _near(second, die))
    return Reading(dice, do_agree and second.sure, (*second.suspects, *lost))


def _near(reading: Reading, die: Die) -> list[Die]:
    return [each for each in reading.dice if dist((each.x, each.y), (die.x, die.y)) < die.size / 2]


def _has(reading: Reading, die: Die) -> bool:
    return any(each.face == die.face and not each.unknown for each in _near(reading, die))


def _is_plain(reading: Reading, detections: list[Detection]) -> bool:
    """Whether the reading is sure and nothing was hard to see. If one die was, another may be missed."""
    seen = [each.confidence for each in detections if each.confidence > _WORTH_A_SEARCH]
    return reading.sure and len(seen) == len(reading.dice) and min(seen) > _EASY


def _reading(question: Question, selection: Selection, letters: bool) -> Reading:
    found = sorted(selection.dice, key=lambda detection: detection.x)
    tops = np.array([detection.pose for detection in found]).reshape(-1, 2, 3)
    odd = odd_ones(question.picture, tops)
    if selection.is_complete and question.expected and question.is_sized:
        found = vouched_for(found, odd)
    leans = leaning_ones([detection.squareness for detection in found], question.from_above)
    oddities = zip(found, odd, leans, strict=True)
    dice = tuple(_die(each, question, letters, is_odd, leaning) for each, is_odd, leaning in oddities)
    return Reading(dice, sure=selection.is_complete and not any(d.doubtful or d.leaning for d in dice))


def _is_cut(die: Detection, picture: Picture) -> bool:
    """Whether the picture's edge may cut the die's letter. Half a C passes for an L."""
    height, width = picture.shape[:2]
    return min(die.x, die.y, width - die.x, height - die.y) < _REACH_OF_A_LETTER * die.size


def _die(detection: Detection, question: Question, letters: bool, odd: bool, leaning: bool) -> Die:
    face, unknown = _face(detection.known_mark, letters), detection.chance_unknown > _UNKNOWN
    is_of_another_set = isinstance(face, str) != letters
    doubtful = (
        detection.mark == UNKNOWN
        or is_of_another_set
        or (letters and _is_cut(detection, question.picture))
        or is_of_another_size(detection, question.die_size)
        or detection.confidence < _SURE_OF_PRINT.get(detection.mark, SURE)
    )
    place, lie = (detection.x, detection.y, detection.size), (detection.squareness, detection.degrees)
    rivals = tuple(each for each in _faces_that_fit(detection, letters) if each != face) if doubtful else ()
    return Die(face, *place, detection.confidence, doubtful, odd, leaning, *lie, unknown, rivals)


def _faces_that_fit(detection: Detection, letters: bool) -> list[Face]:
    known = sorted(zip(detection.chances[1:-1], MARKS[1:-1], strict=True), reverse=True)
    return list(
        dict.fromkeys(_face(mark, letters) for chance, mark in known if chance > _FITS * detection.presence)
    )


def _face(mark: str, letters: bool) -> Face:
    return "." if letters and mark == "1" else _LETTERS.get(plain_mark(mark)) or int(plain_mark(mark))
