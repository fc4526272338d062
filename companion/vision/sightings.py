"""Which dice of a reading were thrown, and when the readings of one rest are enough."""

from collections import Counter
from dataclasses import dataclass, replace

from companion.vision.motion import Mask
from companion.vision.reading import Die, Face, Picture, Reading
from companion.vision.tabletop import Look

# Seconds spent looking for a sure reading before a doubtful one is given.
PATIENCE = 0.19  # Quick players pick their dice up after 0.4 s.
PATIENCE_FOR_A_MISSING_DIE = 0.45
PATIENCE_WITH_A_HAND = 1.0


@dataclass(frozen=True)
class Sighting:
    """The dice that one frame shows to be newly thrown, which may be none."""

    reading: Reading
    picture: Picture
    seconds: float
    hand_in_view: bool

    @property
    def faces(self) -> tuple[Face, ...]:
        return tuple(sorted(self.reading.faces, key=str))


def sighting_of(look: Look, reading: Reading, expected: int | None, rolled: Mask) -> Sighting:
    """`rolled` is where something has been seen to move by itself since the last rest."""
    dice = newly_placed(look, reading, expected)
    doubtful = [die for die in dice if die.doubtful]
    as_expected = len(dice) == (expected or len(dice))
    suspect = doubtful or look.may_be_held(dice) or any(map(look.was_nudged, dice))
    sure = bool(dice) and as_expected and not suspect
    if not look.touches(rolled, dice):
        pushed, no_dice_at_all = look.could_have_slid(dice), doubtful == dice
        if no_dice_at_all or (pushed and not as_expected):
            dice = []
        sure = sure and not pushed
    return Sighting(Reading(tuple(dice), sure), look.now.picture, look.seconds, look.hand_in_view)


def newly_placed(look: Look, reading: Reading, expected: int | None) -> list[Die]:
    """A die near where the same face lay was nudged, unless it completes a throw: then who can say?"""
    newcomers = look.newcomers(look.lying(reading.dice))
    far = [die for die in newcomers if not look.was_nudged(die)]
    return newcomers if far and len(newcomers) == expected else far


def verdict(sightings: list[Sighting], expected: int | None) -> Sighting | None:
    """The sighting to go by, or None while it is worth looking again."""
    if len(sightings) < 2:
        return None
    ((faces, votes),) = Counter(sighting.faces for sighting in reversed(sightings)).most_common(1)
    last_two, latest = sightings[-2:], sightings[-1]
    agreed = 2 * votes > len(sightings) and all(sighting.faces == faces for sighting in last_two)
    sure = agreed and all(sighting.reading.sure for sighting in last_two)
    more_may_come = latest.hand_in_view and expected is None
    if (agreed and not faces) or (sure and not more_may_come):
        return latest
    if latest.seconds - sightings[0].seconds < patience(sightings, len(faces) < (expected or 0)):
        return None
    likeliest = next(sighting for sighting in reversed(sightings) if sighting.faces == faces)
    return replace(likeliest, reading=replace(likeliest.reading, sure=sure))


def patience(sightings: list[Sighting], too_few: bool) -> float:
    if all(sighting.hand_in_view for sighting in sightings):
        return PATIENCE_WITH_A_HAND
    return PATIENCE_FOR_A_MISSING_DIE if too_few else PATIENCE
