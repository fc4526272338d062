"""What the reader sees in a picture."""

from dataclasses import dataclass
from statistics import median
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

Picture = NDArray[Any]  # Height × width × (blue, green, red) bytes. OpenCV leaves their type open.
Mask = NDArray[np.bool_]
Face = int | Literal["L", "C", "R", "."]


@dataclass(frozen=True)
class Die:
    """One die. Its centre and the length of its edge are in the pixels of the picture as given."""

    face: Face
    x: float
    y: float
    size: float
    confidence: float
    doubtful: bool = False
    odd: bool = False
    leaning: bool = False  # On the rim or on another die, so that no face is truly up.
    squareness: float = 1  # How much of its width the top keeps: the cosine of its slant to the camera.
    degrees: float = 0  # How the top is turned, from 0 to 90.
    unknown: bool = False  # It shows a logo or a symbol, so `face` is a wild guess.

    def __str__(self) -> str:
        return "?" if self.unknown else f"{self.face}{'?' * (self.doubtful or self.leaning)}"


@dataclass(frozen=True)
class Reading:
    """The dice in a picture. `sure` means that the referee may apply them without asking."""

    dice: tuple[Die, ...]
    sure: bool

    @property
    def faces(self) -> list[Face]:
        return [die.face for die in self.dice]

    @property
    def die_size(self) -> float | None:
        """The median edge of the dice, or None if there are none or any is doubtful."""
        are_clear = self.dice and not any(die.doubtful for die in self.dice)
        return median(die.size for die in self.dice) if are_clear else None
