"""Which detections are dice, and whether that is beyond doubt."""

from dataclasses import dataclass
from math import dist, exp, log
from statistics import median

from companion.vision.reader.detections import Detection
from companion.vision.reader.marks import LETTERS, MANY_PIPS, NUMERALS

SURE = 0.85  # From this confidence up, a die is read without asking, and the count drops no top with pips.
PLAIN_LETTER = 0.985  # Print and buttons pass for letters and dots, so the count may drop one up to this.
LIKELY = 0.5
MISSED_DIE = 0.25  # A detection left out with this `_missed_die_score` makes the reading unsure.
MISSED_DIE_UNCOUNTED = 0.1  # The same, if no count says that it is one too many.
FAINT = 0.1  # Below this presence, a detection is never taken for a die that is missing.

# Odds, by which what is known of the table moves the chance of a detection.
COUNT_AGREES = 6
A_LONE_DIE_AGREES = 2  # One false detection is not so rare.
OF_ANOTHER_SET = 0.05
A_NUMERAL, A_NUMERAL_AMONG_PIPS = 0.4, 0.1  # Coins and chips have them too.
SIZE_IS_A_GUESS = 0.15
A_PICTURE_IS_A_DIE = 0.07
ON_A_SIDE = 0.05

_ANOTHER_SIZE = log(1.7)  # A thing so far off the die size may be half a domino, however clear.
_SMALLER = 0.86  # Of the usual size. Smaller ones are often sides or clutter, so the count is no support.
_SIDES_SHOW = 0.8  # The squareness of a top under which a side may be taken for it.


@dataclass(frozen=True)
class Selection:
    dice: list[Detection]
    is_complete: bool
    suspects: list[Detection]  # Left out, though they may be dice.


def is_letter_set(detections: list[Detection]) -> bool:
    clear = [each.mark for each in detections if each.confidence >= SURE]
    lettered = sum(mark in LETTERS for mark in clear)
    return lettered > 0 and lettered >= sum(mark in MANY_PIPS + NUMERALS for mark in clear)


def at_a_guessed_size(detections: list[Detection], picture_side: int) -> list[Detection]:
    """The detections, less likely if huge or if no die has many pips: some size makes a 1 of any disc."""
    detections = [each.reweighted(_odds_by_extent(each, picture_side)) for each in detections]
    if any(each.mark in MANY_PIPS and each.confidence >= SURE for each in detections):
        return detections
    return [each.reweighted(SIZE_IS_A_GUESS) for each in detections]


def select(detections: list[Detection], die_size: float, expected: int | None, letters: bool) -> Selection:
    """Chooses the detections that are dice."""
    other_set = MANY_PIPS + NUMERALS if letters else LETTERS
    weighed = [each.reweighted(OF_ANOTHER_SET, other_set) for each in detections]
    has_pips = sum(each.mark in MANY_PIPS and each.confidence >= SURE for each in detections) > 1
    weighed = [each.reweighted(A_NUMERAL_AMONG_PIPS if has_pips else A_NUMERAL, NUMERALS) for each in weighed]
    weighed = [each.reweighted(_odds_by_size(each, die_size) * _odds_by_face(each)) for each in weighed]
    ranked, tops = _tops_first(weighed)
    plain = sum(each.confidence >= (PLAIN_LETTER if letters else SURE) for each in tops)
    likely, faint = (sum(each.presence >= bar for each in ranked) for bar in (LIKELY, FAINT))
    count = expected if expected is not None and plain <= expected <= faint else likely
    dice = ranked[:count]
    limit = MISSED_DIE if expected is not None else MISSED_DIE_UNCOUNTED
    suspects = [each for each in ranked[count:] if _missed_die_score(each) >= limit]
    is_complete = (
        count > 0
        and expected in (None, count)
        and not suspects
        and not any(is_of_another_size(each, die_size) for each in dice)
    )
    return Selection(dice, is_complete, suspects)


def vouched_for(dice: list[Detection], odd: list[bool]) -> list[Detection]:
    """The dice, likelier for being as many as expected. One that is smaller or alone in its colour is not."""
    if median(each.squareness for each in dice) <= _SIDES_SHOW:
        return dice  # The count vouches for their being there, but not for these being their tops.
    usual, odds = median(each.size for each in dice), COUNT_AGREES if len(dice) > 1 else A_LONE_DIE_AGREES
    return [
        each.reweighted(odds) if each.size > _SMALLER * usual and (all(odd) or not is_odd) else each
        for each, is_odd in zip(dice, odd, strict=True)
    ]


def is_of_another_size(detection: Detection, die_size: float) -> bool:
    return _misfit(detection, die_size) >= _ANOTHER_SIZE


def _missed_die_score(detection: Detection) -> float:
    """How like a missed die a detection is. A faint die resembles one face, and clutter several."""
    return detection.confidence**2 / max(detection.presence, FAINT)


def _tops_first(detections: list[Detection]) -> tuple[list[Detection], list[Detection]]:
    """All the detections, likeliest first, and those that cannot be the side of another die.

    Seen at a slant, a die shows a side just below its top, nearer than another die could lie. Of two such
    faces the upper is the better guess, but the lower is discounted only if the upper is clearer.
    """
    places = [(each.x, each.y, each.size, each.confidence) for each in detections if each.confidence > FAINT]
    claims, tops = {}, []
    for each in detections:
        here = each.x, each.y
        above = [
            chance
            for x, y, size, chance in places
            if here[1] - y > 0.4 * size and dist((x, y), here) < 0.9 * size
        ]
        weighed = each.reweighted(ON_A_SIDE) if max(above, default=0) >= max(SURE, each.confidence) else each
        claims[weighed] = weighed.reweighted(ON_A_SIDE if above else 1).confidence
        tops += [] if above else [each]
    return sorted(claims, key=lambda each: -claims[each]), tops


def _odds_by_face(detection: Detection) -> float:
    """Odds that fall as a face seems unknown: a room has more printed pictures than dice with logos."""
    return 1 - (1 - A_PICTURE_IS_A_DIE) * detection.chance_unknown


def _odds_by_size(detection: Detection, die_size: float) -> float:
    """Odds that fall as a detection is too large or too small. A plain die outweighs them."""
    return exp(-6 * max(0, _misfit(detection, die_size) - 0.27))


def _misfit(detection: Detection, die_size: float) -> float:
    return abs(log(detection.size / die_size))


def _odds_by_extent(detection: Detection, picture_side: int) -> float:
    """Odds that fall as a detection fills the picture: coins and a card's suits then pass for pips."""
    return min(1, picture_side / (4 * detection.size)) ** 4
