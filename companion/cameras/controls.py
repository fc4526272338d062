"""Holds focus, exposure and white balance still, so that a hand in view changes none of them."""

from collections.abc import Generator, Iterable, Mapping
from math import log
from typing import Protocol

from companion.vision.reader.reading import Picture

Settings = Mapping[str, float]  # By the device's own names. Empty means all automatic.

BRIGHTNESS = "brightness"  # Not the device's: how bright the picture was when the others were taken.
ANOTHER_LIGHT = log(1.6)
# In frames.
SETTLING = 45
TAKING_EFFECT = 15
LASTING = 150


class Knobs(Protocol):
    def is_focusing(self) -> bool:
        """Whether the lens is still seeking focus. It is called after every picture."""

    def settings(self) -> Settings:
        """The values that the automatic controls have reached. Empty if the device has none."""

    def apply(self, settings: Settings) -> None:
        """Fixes the named settings. All others become automatic, and are found anew."""


class Controls:
    """The settings wanted of a camera. Any thread may set them, but only the camera's applies them."""

    def __init__(self) -> None:
        self.held: Settings = {}
        self.is_settling = False
        self._must_apply = False

    def hold(self, settings: Settings) -> None:
        self.held, self.is_settling = settings, False

    def make_automatic(self) -> None:
        """Makes every setting automatic, and has the lens focus again, which it does only when told."""
        self.hold({})
        self._must_apply = True

    def settle(self) -> None:
        """Makes every setting automatic, and then holds the values that the device finds."""
        self.make_automatic()
        self.is_settling = True

    def applied_during(self, knobs: Knobs, pictures: Iterable[Picture]) -> Generator[Picture, None, None]:
        applied: Settings = {}
        since_applied = in_another_light = 0
        for picture in pictures:
            is_settling = self.is_settling  # Read first, since `settle` sets it last.
            if self._must_apply or self.held != applied:
                self._must_apply = False
                applied, since_applied = self.held, 0
                knobs.apply(applied)
            is_focusing = knobs.is_focusing()
            since_applied += 1
            in_another_light = in_another_light + 1 if _is_another_light(applied, picture) else 0
            if is_settling and not applied and since_applied >= SETTLING and not is_focusing:
                self._try_holding(knobs.settings(), picture)
            elif is_settling and applied and since_applied >= TAKING_EFFECT:
                # Many webcams report an exposure that they are not using. They are best left automatic.
                self.hold({} if in_another_light else applied)
            elif in_another_light >= LASTING:  # Settings from the afternoon are no use in the evening.
                self.settle()
            yield picture

    def _try_holding(self, found: Settings, picture: Picture) -> None:
        if found:
            self.held = {**found, BRIGHTNESS: _brightness(picture)}
        else:
            self.hold({})


def _is_another_light(settings: Settings, picture: Picture) -> bool:
    was = settings.get(BRIGHTNESS, 0)
    return was > 0 and abs(log(_brightness(picture) / was)) > ANOTHER_LIGHT


def _brightness(picture: Picture) -> float:
    return float(picture[::16, ::16].mean()) + 1
