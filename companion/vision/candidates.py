"""Which dice of a reading were thrown, and when the readings of one rest are enough."""

from collections import Counter
from dataclasses import dataclass, replace

from companion.vision.motion import Mask
from companion.vision.reading import Die, Face, Picture, Reading
from companion.vision.tabletop import Look

# Seconds spent looking for a sure reading before a doubtful one is given.
PATIENCE = 0.19
PATIENCE_FOR_MORE_DICE = 0.29  # Quick players pick their dice up after 0.4 s.
PATIENCE_WITH_A_HAND = 1.0


@dataclass(frozen=True)
class Candidate:
    """The dice that one frame shows to be newly thrown, which may be none."""

    reading: Reading
    picture: Picture
    seconds: float
    hand_in_view: bool

    @property
    def faces(self) -> tuple[Face, ...]:
        return tuple(sorted(self.reading.faces, key=str))


def candidate_of(look: Look, reading: Reading, expected: int | None, rolled: Mask) -> Candidate:
    """`rolled` is where something has been seen to move by itself since the last rest."""
    dice = newly_placed(look, reading, expected)
    as_expected = expected in (None, len(dice))
    rolled_in = look.rolled_in(dice, rolled)
    pushed = not rolled_in and look.could_have_slid(dice)
    is_clutter = not rolled_in and all(die.doubtful for die in dice)
    if is_clutter or (pushed and not as_expected):
        dice = []
    doubts = (
        not as_expected,
        pushed,
        any(die.doubtful or look.was_nudged(die) for die in dice),
        not rolled_in and any(map(look.stands_in_for_another, dice)),
        look.is_touched(dice),
        expected is None and len(look.lying(reading.dice)) < len(reading.dice),
        look.shows_a_stray(reading.dice, rolled),
        may_hide_a_die(reading, look.dice_in_all(expected)),
    )
    thrown = Reading(tuple(dice), sure=bool(dice) and not any(doubts))
    return Candidate(thrown, look.now.picture, look.seconds, look.hand_in_view)


def newly_placed(look: Look, reading: Reading, expected: int | None) -> list[Die]:
    """A die near where the same face lay was nudged, unless it completes a throw: then who can say?"""
    newcomers = look.newcomers(look.lying(reading.dice))
    far = [die for die in newcomers if not look.was_nudged(die)]
    return newcomers if far and len(newcomers) == expected else far


def may_hide_a_die(reading: Reading, count: int | None) -> bool:
    """The reader is unsure although its dice are clear and as many as it was told: it half saw another."""
    is_explained = any(die.doubtful for die in reading.dice) or count not in (None, len(reading.dice))
    return not reading.sure and not is_explained


def consensus(candidates: list[Candidate], expected: int | None) -> Candidate | None:
    """The candidate to go by, or None while it is worth looking again."""
    if len(candidates) < 2:
        return None
    ((faces, votes),) = Counter(candidate.faces for candidate in reversed(candidates)).most_common(1)
    last_two, latest = candidates[-2:], candidates[-1]
    agreed = 2 * votes > len(candidates) and all(candidate.faces == faces for candidate in last_two)
    sure = agreed and all(candidate.reading.sure for candidate in last_two)
    if (agreed and not faces) or (sure and (expected or not latest.hand_in_view)):
        return latest
    if latest.seconds - candidates[0].seconds < patience(candidates, len(faces), expected):
        return None
    likeliest = next(candidate for candidate in reversed(candidates) if candidate.faces == faces)
    return replace(likeliest, reading=replace(likeliest.reading, sure=sure))


def patience(candidates: list[Candidate], count: int, expected: int | None) -> float:
    """Longer when more dice may yet come: one is missing, or a hand could be hiding it."""
    hand_in_view = all(candidate.hand_in_view for candidate in candidates)
    if expected and count < expected:
        return PATIENCE_WITH_A_HAND if hand_in_view else PATIENCE_FOR_MORE_DICE
    return PATIENCE_FOR_MORE_DICE if hand_in_view and not expected else PATIENCE
