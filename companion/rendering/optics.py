"""What a room and a cheap camera do to a perfect picture."""

from collections.abc import Sequence

import cv2
import numpy as np

from companion.rendering.rng import Rng
from companion.vision.reader.poses import Floats
from companion.vision.reader.reading import Picture


def photograph(
    picture: Picture, rng: Rng, scale: float, die_size: float, glares: Sequence[complex] = ()
) -> Picture:
    """The picture as a camera with `scale` times its pixels would have saved it, burnt out at `glares`."""
    is_scaled_down = scale > 0.6 and rng.happens(0.55)  # From a large picture, which hides its flaws.
    flaws = rng.uniform(0.2, 0.5) if is_scaled_down else 1
    lit = _lit(picture, rng, die_size)
    for place in glares:
        lit += _glare(len(picture), place, rng, die_size)[..., None]
    exposed = _blurred(lit, rng, die_size * flaws)
    sensor = rng.pick({cv2.INTER_AREA: 2, cv2.INTER_LINEAR: 1})  # Some skip pixels.
    small = cv2.resize(exposed, None, fx=scale, fy=scale, interpolation=sensor)
    developed = _developed(np.minimum(small, 255), rng, flaws)
    quality = 100 - int(flaws**2 * rng.between(3, 55))
    _, jpeg = cv2.imencode(".jpg", developed, [cv2.IMWRITE_JPEG_QUALITY, quality])
    return np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_GRAYSCALE if rng.happens(0.14) else cv2.IMREAD_COLOR))


def _lit(picture: Picture, rng: Rng, die_size: float) -> Floats:
    side = len(picture)
    light = 1 + rng.uniform(0, 0.15) * rng.smooth_noise(side, side, 5 * die_size)
    if rng.happens(0.25):
        shadow = rng.smooth_noise(side, side, 4 * die_size) * rng.between(2, 30)
        light *= 1 - rng.uniform(0.2, 0.6) * np.clip(shadow, 0, 1)
    tint = _exposure(picture, rng) * np.exp(rng.normal(0, 0.2 if rng.happens(0.25) else 0.04, 3))
    lit = picture * cv2.merge([light * float(gain) for gain in tint])
    if rng.happens(0.35):
        haze = rng.uniform(0.03, 0.3)
        lit = cv2.addWeighted(
            lit, 1 - haze, cv2.blur(lit, (int(die_size * rng.between(0.15, 1)) | 1,) * 2), haze, 0
        )
    return np.asarray(lit)


def _glare(side: int, place: complex, rng: Rng, die_size: float) -> Floats:
    """A patch of light that is far too bright for the camera."""
    across, down = (
        ((np.arange(side, dtype=np.float32) - middle) / (die_size * rng.between(0.18, 0.55))) ** 2
        for middle in (place.real, place.imag)
    )
    distance = np.minimum(across + down[:, None], 12)
    return np.asarray(rng.between(250, 900) * np.exp(-(distance ** rng.uniform(1, 1.7))))


def _exposure(picture: Picture, rng: Rng) -> float:
    """A random gain, from dim to burning out the dice, that keeps most of the picture in range."""
    typical, brightest = np.percentile(picture[::8, ::8].max(axis=2), [60, 99]) + 1
    wanted = rng.pick({rng.uniform(170, 255): 6, rng.uniform(80, 170): 2, rng.uniform(255, 340): 1.5})
    return float(min(wanted / brightest, 225 / typical, 2))


def _blurred(picture: Floats, rng: Rng, die_size: float) -> Floats:
    blur = die_size * rng.between(0.006, 0.04)
    return cv2.GaussianBlur(picture, (0, 0), blur, sigmaY=blur * rng.between(0.7, 1.4))


def _developed(picture: Floats, rng: Rng, flaws: float) -> Picture:
    height, width = picture.shape[:2]
    picture += flaws * rng.between(0.4, 6) * rng.smooth_noise(height, width, rng.uniform(1, 2))[..., None]
    if rng.happens(0.55):
        sharpening = flaws * rng.uniform(0.3, 2)
        soft = cv2.GaussianBlur(picture, (0, 0), rng.between(0.6, 1.8))
        picture = cv2.addWeighted(picture, 1 + sharpening, soft, -sharpening, 0)
    black = rng.uniform(-15, 40) * rng.happens(0.5)
    curve = black + (255 - black) * np.linspace(0, 1, 256) ** rng.between(0.7, 1.45)
    return cv2.LUT(cv2.convertScaleAbs(np.maximum(picture, 0)), np.clip(curve, 0, 255).astype(np.uint8))
