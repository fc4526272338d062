"""Which sightings are dice, and whether that is beyond doubt."""

from dataclasses import dataclass

from companion.vision.sightings import Sighting

SURE = 0.9  # A die is read without asking from this confidence up.
PLAIN = 0.9  # A die this plainly present is never dropped to suit the count.
LIKELY = 0.5
FAINT = 0.1  # Below this, a sighting is never taken for a die that is missing.
NAGGING = 0.3  # A sighting that was left out spoils the reading from here up.


@dataclass(frozen=True)
class Verdict:
    dice: list[Sighting]
    is_complete: bool

    def doubts(self, die: Sighting) -> bool:
        return die.confidence < SURE


def weigh(sightings: list[Sighting], expected: int | None) -> Verdict:
    ranked = sorted(sightings, key=lambda sighting: -sighting.presence)
    plain, likely, faint = (sum(each.presence >= bar for each in ranked) for bar in (PLAIN, LIKELY, FAINT))
    count = expected if expected is not None and plain <= expected <= faint else likely
    dice, left_out = ranked[:count], ranked[count:]
    is_counted = count > 0 and expected in (None, count)
    return Verdict(dice, is_counted and all(each.presence < NAGGING for each in left_out))
