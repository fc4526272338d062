"""A table that exists only as pictures, for trying the game without a camera."""

import secrets
from collections.abc import Generator, Sequence
from math import inf
from threading import Lock

from companion.cameras.camera import Frame
from companion.cameras.pace import in_real_time
from companion.messages import Refusal, msg
from companion.rendering.cube import Cube
from companion.rendering.rng import Rng
from companion.rendering.simulated_table.toss import IVORY, LANDED, RUBY, Toss, mark_on, picture_of
from companion.rendering.simulated_table.tray import DIE_SIZE
from companion.vision.reader.reading import Picture

MOST_DICE = 6
FACES = range(1, 7)
FPS, IDLE_FPS = 30, 15
SHORTEST_REST = 0.6  # Seconds for which a throw lies before the arm comes for it.


class SimulatedTable:
    """A rendered table as a camera. Its clock moves only as frames are taken, so none is ever lost."""

    def __init__(self, seed: int | None = None) -> None:
        self.die_size: float = DIE_SIZE
        self._rng = Rng(secrets.randbits(64) if seed is None else seed)
        self._lock = Lock()
        self._toss: Toss | None = None
        self._seconds, self._tossed_at = 0.0, -inf
        self._at_rest: Picture | None = None

    def throw(
        self, count: int, faces: Sequence[int] | None = None, *, leave: Sequence[int] = (), odd: bool = False
    ) -> None:
        """Gathers the last dice, except those showing `leave`, and throws. With `odd`, one die is red."""
        check(count, faces, len(leave))
        with self._lock:
            if self._seconds < self._tossed_at + LANDED:
                raise Refusal(msg("The dice are still rolling."))
            gathered, spared = parted(self._toss.lying if self._toss else [], leave)
            faces = faces or [self._rng.count(1, 6) for _ in range(count)]
            styles = [IVORY] * (count - 1) + [RUBY if odd else IVORY]
            self._toss = Toss(self._rng, list(zip(styles, faces, strict=True)), gathered, spared)
            self._tossed_at = max(self._seconds, self._tossed_at + LANDED + SHORTEST_REST)
            self._at_rest = None

    def sweep(self) -> None:
        """Empties the tray at once."""
        with self._lock:
            self._toss = self._at_rest = None

    def frames(self) -> Generator[Frame, None, None]:
        return in_real_time(self.unpaced_frames())

    def unpaced_frames(self) -> Generator[Frame, None, None]:
        while True:
            with self._lock:
                is_idle = self._seconds > self._tossed_at + LANDED + SHORTEST_REST
                self._seconds += 1 / (IDLE_FPS if is_idle else FPS)
                frame = Frame(self._picture(), self._seconds)
            yield frame

    def _picture(self) -> Picture:
        if self._toss and self._seconds < self._tossed_at + LANDED:
            return picture_of(*self._toss.dice_and_arm_at(self._seconds - self._tossed_at))
        if self._at_rest is None:
            self._at_rest = picture_of(self._toss.lying if self._toss else [])
        return self._at_rest.copy()


def parted(lying: Sequence[Cube], leave: Sequence[int]) -> tuple[list[Cube], list[Cube]]:
    """The dice to gather, and those to leave: one for each face in `leave`."""
    gathered, spared, sought = [], [], list(map(str, leave))
    for cube in lying:
        if mark_on(cube) in sought:
            sought.remove(mark_on(cube))
            spared.append(cube)
        else:
            gathered.append(cube)
    return gathered, spared


def check(count: int, faces: Sequence[int] | None, leave: int) -> None:
    if count < 1 or count + leave > MOST_DICE:
        raise Refusal(msg("The simulated table holds 1 to {most} dice.", most=MOST_DICE))
    if faces is not None and (len(faces) != count or not all(face in FACES for face in faces)):
        raise Refusal(msg("Give one face from 1 to 6 for each die."))
