"""What the camera makes of whatever lies before it, game or no game, for somebody who is aiming it."""

import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

from companion.messages import Message, msg
from companion.table.camera.loop import CameraLoop
from companion.table.learning.learning import Learning
from companion.vision.reader.reading import Die, Picture
from companion.vision.tray.advice import advice_on, advice_on_the_light
from companion.vision.tray.geometry import Spot
from companion.vision.tray.laid_dice import differs

LARGE_DIE = 1 / 4  # Of the picture's shorter side. Beyond it a throw has no room.
SLANTED = 0.8
AGAIN_SECONDS = 3
RESTLESS_SECONDS = 3  # Longer than a throw takes.


@dataclass(frozen=True)
class Sight:
    dice: Sequence[Die] = ()
    advice: Sequence[Message] = ()
    is_ready: bool = False
    size: tuple[int, int] = (1, 1)


class Aiming:
    """Reads the camera's picture for the aiming page: only when asked, and only once it is still."""

    def __init__(self, loop: CameraLoop, learning: Learning) -> None:
        self._loop, self._learning, self._lock = loop, learning, threading.Lock()
        self._previous: Picture | None = None
        self._read: tuple[Picture, float] | None = None
        self._sight = Sight()
        self._moving_since: float | None = None

    def look(self) -> Sight:
        with self._lock:
            previous, picture = self._previous, self._loop.whole_picture()
            if picture is None:
                self._read, self._sight, self._moving_since = None, Sight(), None
            elif picture is not previous and not self._has_read(picture):
                if previous is None or differs(previous, picture):
                    self._read, self._sight = None, self._sight_in_motion(picture)
                else:
                    self._moving_since = None
                    self._read, self._sight = (picture, time.monotonic()), self._sight_of(picture)
            self._previous = picture
            return self._sight

    def _has_read(self, picture: Picture) -> bool:
        """Whether this picture needs no new read. A poor one is retried, since light or focus may improve."""
        if self._read is None:
            return False
        read, read_at = self._read
        is_fresh = self._sight.is_ready or time.monotonic() - read_at < AGAIN_SECONDS
        return is_fresh and not differs(read, picture)

    def _sight_in_motion(self, picture: Picture) -> Sight:
        self._moving_since = self._moving_since or time.monotonic()
        is_restless = time.monotonic() - self._moving_since >= RESTLESS_SECONDS
        steady = [msg("The picture keeps moving. Rest the camera on something firm.")] if is_restless else []
        return Sight(advice=advice_on(picture) + steady)

    def _sight_of(self, picture: Picture) -> Sight:
        reading = self._learning.reader.read(picture)
        spots = [Spot(die.x, die.y, die.size / 2) for die in reading.dice]
        # What reads well here is good enough, but light and room matter wherever the next throw lands.
        advice = advice_on_the_light(picture, spots) if reading.sure else advice_on(picture, spots)
        if reading.dice and median(die.size for die in reading.dice) > LARGE_DIE * min(picture.shape[:2]):
            advice.append(msg("There is little room to throw. Move the camera farther away."))
        if reading.dice and not reading.sure:
            if median(die.squareness for die in reading.dice) < SLANTED:
                advice.append(msg("The dice are seen from the side. Let the camera look more from above."))
            advice = advice or [msg("Something is hard to read. Move the dice apart, and other things away.")]
        return Sight(reading.dice, advice, reading.sure and not advice, (picture.shape[1], picture.shape[0]))
