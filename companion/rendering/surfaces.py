"""Random surfaces on which dice are thrown."""

import cv2
import numpy as np

from companion.rendering.rng import Colour, Rng
from companion.vision.reader.poses import Floats
from companion.vision.reader.reading import Picture


def random_surface(rng: Rng, side: int, die_size: float) -> Picture:
    """A square of table. Its patterns are sized against the dice, since that decides what they resemble."""
    kinds = {_plain: 20, _felt: 12, _wood: 16, _speckled: 14, _woven: 17}
    kinds |= {_ruled: 6, _printed: 6, _painted: 12}
    surface: Floats = np.maximum(rng.pick(kinds)(rng, side, die_size), 0)
    return cv2.convertScaleAbs(surface)


def matching_surface(rng: Rng, side: int, die_size: float, colour: Colour) -> Picture:
    """A square of table in nearly the dice's own colour, on which they have hardly any outline."""
    shade = rng.uniform(-0.25, 0.15) + rng.uniform(0, 0.03) * rng.smooth_noise(side, side, die_size / 4, 4)
    return cv2.convertScaleAbs(_dyed(colour, shade))


def _any_colour(rng: Rng) -> Colour:
    paper = rng.colour(saturation=(0, 0.15), value=(0.55, 1))
    return rng.pick({paper: 3, rng.colour(saturation=(0, 0.3)): 3, rng.colour(): 4})


def _dyed(colour: Colour, pattern: Floats) -> Floats:
    return np.asarray(cv2.merge([(1 + pattern) * channel for channel in colour]))


def _turned(rng: Rng, pattern: Floats) -> Floats:
    side = len(pattern)
    turn = cv2.getRotationMatrix2D((side / 2, side / 2), rng.uniform(0, 360), 1)
    return cv2.warpAffine(pattern, turn, (side, side), borderMode=cv2.BORDER_REFLECT)


def _plain(rng: Rng, side: int, die_size: float) -> Floats:
    return _dyed(_any_colour(rng), rng.uniform(0, 0.04) * rng.smooth_noise(side, side, die_size))


def _felt(rng: Rng, side: int, die_size: float) -> Floats:
    fibres = rng.uniform(0.02, 0.12) * rng.smooth_noise(side, side, rng.uniform(1.2, 3))
    creases = rng.uniform(0, 0.08) * rng.smooth_noise(side, side, die_size / 2, rng.between(1, 6))
    return _dyed(rng.colour(saturation=(0.2, 1), value=(0.08, 0.8)), fibres + creases)


def _wood(rng: Rng, side: int, die_size: float) -> Floats:
    grain = np.zeros((side, side), np.float32)
    for width in (0.05, 0.15, 0.6):
        grain += rng.uniform(0.01, 0.1) * rng.smooth_noise(side, side, width * die_size, rng.between(4, 30))
    return _dyed(rng.colour((0.02, 0.12), (0.15, 0.8), (0.2, 0.95)), _turned(rng, grain))


def _speckled(rng: Rng, side: int, die_size: float) -> Floats:  # Like cork, carpet or stone.
    specks = np.zeros((side, side), np.float32)
    for width in (0.06, 0.14, 0.4):
        specks += rng.between(0.02, 0.22) * rng.smooth_noise(
            side, side, die_size * width * rng.between(0.7, 1.5)
        )
    return _dyed(_any_colour(rng), specks)


def _woven(rng: Rng, side: int, die_size: float) -> Floats:
    y, x = np.mgrid[:side, :side].astype(np.float32) * (2 * np.pi / die_size / rng.between(0.1, 0.6))
    sag = rng.uniform(0.1, 1) * rng.smooth_noise(side, side, die_size)
    warp, weft = np.sin(x + sag), np.sin(y * rng.between(0.6, 1.6) - sag)
    weave = warp * weft if rng.happens(0.5) else (warp + weft) / 2
    threads = (
        weave
        * (1 + rng.uniform(0.2, 0.9) * rng.smooth_noise(side, side, die_size / 6))
        * rng.between(0.1, 0.9)
    )
    if rng.happens(0.4):  # Pale knots on a dark ground, or the reverse.
        threads = np.maximum(threads, 0) * rng.pick({rng.uniform(1, 5): 2, -1: 1})
    threads += rng.uniform(0, 0.2) * rng.smooth_noise(side, side, die_size / 8, 3)
    return _dyed(_any_colour(rng), _turned(rng, threads)) / max(1, float(threads.max()) / 3)


def _ruled(rng: Rng, side: int, die_size: float) -> Floats:
    """A surface like squared paper, tiles, a grille or spotted cloth."""
    pitch = int(die_size * rng.between(0.3, 2.5))
    tile = np.zeros((pitch, pitch), np.float32)
    if rng.happens(0.3):
        cv2.circle(tile, (pitch // 2, pitch // 2), int(pitch * rng.uniform(0.1, 0.3)), (1,), cv2.FILLED)
    else:
        line = 1 + int(pitch * rng.between(0.02, 0.4))
        tile[:line] = tile[:, :line] = 1
    lines = _turned(rng, np.tile(tile, (side // pitch + 1,) * 2)[:side, :side])[..., None]
    paper = _plain(rng, side, die_size)
    return np.asarray(paper * (1 - lines) + lines * np.array(_any_colour(rng), np.float32))


def _painted(rng: Rng, side: int, die_size: float) -> Floats:
    """A surface like a game board or a picture, with shapes of every size on top of each other."""
    board, palette = _speckled(rng, side, die_size), [_any_colour(rng) for _ in range(4)]
    for _ in range(rng.count(30, 200)):
        reach = die_size * rng.between(0.06, 0.9)
        corners = rng.uniform(0, side, 2) + rng.normal(0, reach, (rng.count(3, 9), 2))
        colour = np.multiply(palette[rng.count(0, 3)], rng.uniform(0.6, 1.2)).tolist()
        cv2.fillConvexPoly(board, cv2.convexHull(corners.astype(np.int32)), colour)
    return board * (1 + rng.uniform(0, 0.15) * rng.smooth_noise(side, side, die_size / 10))[..., None]


def _printed(rng: Rng, side: int, die_size: float) -> Floats:
    cloth = _plain(rng, side, die_size)
    for _ in range(rng.count(1, 3)):
        shapes = rng.smooth_noise(side, side, die_size * rng.between(0.15, 1.5), rng.between(1, 6))
        cloth[_turned(rng, shapes) > rng.uniform(0, 1.2)] = _any_colour(rng)
    return cv2.GaussianBlur(cloth, (3, 3), 0)
