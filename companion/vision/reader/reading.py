"""What the reader sees in a picture."""

from dataclasses import dataclass
from statistics import median
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

Picture = NDArray[Any]  # Height × width × (blue, green, red) bytes. OpenCV leaves their type open.
Mask = NDArray[np.bool_]
Face = int | Literal["L", "C", "R", "W", "."]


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
    unknown: bool = False  # It shows a logo or a symbol, so `face` is a mere guess.
    rivals: tuple[Face, ...] = ()  # The other faces that fit what can be seen of a doubtful die.

    @property
    def possible_faces(self) -> tuple[Face, ...]:
        return self.face, *self.rivals

    def __str__(self) -> str:
        return "?" if self.unknown else f"{self.face}{'?' * (self.doubtful or self.leaning)}"


@dataclass(frozen=True)
class Suspect:
    """Something that was not read as a die, and may be one."""

    x: float
    y: float
    size: float
    confidence: float


@dataclass(frozen=True)
class Reading:
    """The dice in a picture. `sure` means that the referee may apply them without asking.

    If a picture is not sure, a die is doubtful or leans, there is a suspect, or the count is not met.
    """

    dice: tuple[Die, ...]
    sure: bool
    suspects: tuple[Suspect, ...] = ()

    @property
    def faces(self) -> list[Face]:
        return [die.face for die in self.dice]

    @property
    def die_size(self) -> float | None:
        """The median edge of the dice, or None if there are none or any is doubtful."""
        are_clear = self.dice and not any(die.doubtful for die in self.dice)
        return median(die.size for die in self.dice) if are_clear else None
