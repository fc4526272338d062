"""What one frame makes of a rest, and when the frames of a rest are enough."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from companion.vision.reader.reading import Face, Reading

# Seconds spent looking for a sure reading before a doubtful one is given.
PATIENCE = 0.19
PATIENCE_FOR_MORE_DICE = 0.29  # Quick players pick their dice up after 0.4 s.
PATIENCE_WITH_A_HAND = 1.0
FEWEST_READINGS = 4  # A slow processor would have time for only the first, blurred frames.


@dataclass(frozen=True)
class Candidate:
    """The dice that one frame shows to be newly thrown, if any. `sure` leaves their count aside."""

    reading: Reading
    seconds: float
    hand_in_view: bool

    @property
    def faces(self) -> tuple[Face, ...]:
        return tuple(sorted(self.reading.faces, key=str))


def may_hide_a_die(reading: Reading, count: int | None) -> bool:
    """The reader is unsure although its dice are clear and as many as it was told: it half saw another."""
    is_flawed = any(die.doubtful or die.leaning for die in reading.dice)
    return not reading.sure and not is_flawed and count in (None, len(reading.dice))


def consensus(candidates: Sequence[Candidate], counts: Collection[int], seconds: float) -> Candidate | None:
    """The candidate to go by, or None while it is worth looking again. `counts` would complete a throw."""
    if len(candidates) < 2:
        return None
    ((faces, votes),) = Counter(candidate.faces for candidate in reversed(candidates)).most_common(1)
    latest, is_majority = candidates[-1], 2 * votes > len(candidates)
    in_a_row = [(one, other) for one, other in pairwise(candidates) if one.faces == other.faces == faces]
    sure = [other for one, other in in_a_row if is_majority and one.reading.sure and other.reading.sure]
    if is_majority and not faces and not latest.faces and not candidates[-2].faces:
        return latest
    is_whole = len(faces) in counts if counts else not latest.hand_in_view
    is_late = seconds - candidates[0].seconds >= patience(candidates, len(faces), counts)
    if sure and latest.faces == faces and (is_whole or is_late):
        return sure[-1]
    is_still = seconds == latest.seconds and not latest.hand_in_view
    if not is_late or (is_still and len(candidates) < FEWEST_READINGS):
        return None
    likeliest = next(candidate for candidate in reversed(candidates) if candidate.faces == faces)
    return replace(likeliest, reading=replace(likeliest.reading, sure=False))


def patience(candidates: Sequence[Candidate], count: int, counts: Collection[int]) -> float:
    """Longer when more dice may yet come: one is missing, or a hand could be hiding it."""
    hand_in_view = all(candidate.hand_in_view for candidate in candidates)
    if counts and count < min(counts):
        return PATIENCE_WITH_A_HAND if hand_in_view else PATIENCE_FOR_MORE_DICE
    return PATIENCE_FOR_MORE_DICE if hand_in_view and not counts else PATIENCE
