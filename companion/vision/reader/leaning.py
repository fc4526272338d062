"""Which dice lean on the rim or on another die."""

from collections import deque
from collections.abc import Iterable, Sequence

from companion.vision.reader.reading import Die

_FLAT = 0.955
_LEANING = 0.89  # What the aligner makes of about 34°. Less of a lean is lost in the error of a pose.
_MAY_LEAN = 0.92  # Worth a question, where one can be asked.
_DICE_NEEDED = 4


def leaning_ones(squareness: Sequence[float], from_above: bool) -> list[bool]:
    """For each die, whether it leans: its top is foreshortened although the camera is overhead."""
    from_above = from_above or _all_but_one_are_square(squareness)
    return [from_above and each < _LEANING for each in squareness]


def those_that_may_lean(dice: Sequence[Die], from_above: bool) -> list[bool]:
    """For each die, whether it leans or is too near to leaning to be called flat."""
    from_above = from_above or (len(dice) > 2 and _all_but_one_are_square([die.squareness for die in dice]))
    return [die.leaning or (from_above and die.squareness < _MAY_LEAN) for die in dice]


class CameraAngle:
    """Tells from the last few dice thrown whether the camera looks from above. One die is too few."""

    def __init__(self) -> None:
        self._squareness: deque[float] = deque(maxlen=_DICE_NEEDED)

    @property
    def is_from_above(self) -> bool:
        return len(self._squareness) == _DICE_NEEDED and _all_but_one_are_square(self._squareness)

    def note(self, dice: Iterable[Die]) -> None:
        self._squareness.extend(die.squareness for die in dice)


def _all_but_one_are_square(squareness: Sequence[float]) -> bool:
    return sum(each > _FLAT for each in squareness) >= max(1, len(squareness) - 1)
