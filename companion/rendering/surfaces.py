"""What dice are thrown on."""

import cv2
import numpy as np

from companion.rendering.chance import Chance, Colour
from companion.vision.reader.poses import Floats
from companion.vision.reader.reading import Picture


def random_surface(chance: Chance, side: int, die_size: float) -> Picture:
    """A square of table. Its patterns are sized against the dice, since that decides what they resemble."""
    kinds = {
        _plain: 20,
        _felt: 12,
        _wood: 16,
        _speckled: 14,
        _woven: 17,
        _ruled: 6,
        _printed: 6,
        _painted: 12,
    }
    surface: Floats = np.maximum(chance.pick(kinds)(chance, side, die_size), 0)
    return cv2.convertScaleAbs(surface)


def matching_surface(chance: Chance, side: int, die_size: float, colour: Colour) -> Picture:
    """White dice on white paper, red on red: the dice have hardly any outline."""
    shade = chance.uniform(-0.25, 0.15) + chance.uniform(0, 0.03) * chance.clouds(side, side, die_size / 4, 4)
    return cv2.convertScaleAbs(_dyed(colour, shade))


def _any_colour(chance: Chance) -> Colour:
    paper = chance.colour(saturation=(0, 0.15), value=(0.55, 1))
    return chance.pick({paper: 3, chance.colour(saturation=(0, 0.3)): 3, chance.colour(): 4})


def _dyed(colour: Colour, pattern: Floats) -> Floats:
    return np.asarray(cv2.merge([(1 + pattern) * channel for channel in colour]))


def _turned(chance: Chance, pattern: Floats) -> Floats:
    side = len(pattern)
    turn = cv2.getRotationMatrix2D((side / 2, side / 2), chance.uniform(0, 360), 1)
    return cv2.warpAffine(pattern, turn, (side, side), borderMode=cv2.BORDER_REFLECT)


def _plain(chance: Chance, side: int, die_size: float) -> Floats:
    return _dyed(_any_colour(chance), chance.uniform(0, 0.04) * chance.clouds(side, side, die_size))


def _felt(chance: Chance, side: int, die_size: float) -> Floats:
    fibres = chance.uniform(0.02, 0.12) * chance.clouds(side, side, chance.uniform(1.2, 3))
    creases = chance.uniform(0, 0.08) * chance.clouds(side, side, die_size / 2, chance.between(1, 6))
    return _dyed(chance.colour(saturation=(0.2, 1), value=(0.08, 0.8)), fibres + creases)


def _wood(chance: Chance, side: int, die_size: float) -> Floats:
    grain = np.zeros((side, side), np.float32)
    for width in (0.05, 0.15, 0.6):
        grain += chance.uniform(0.01, 0.1) * chance.clouds(
            side, side, width * die_size, chance.between(4, 30)
        )
    return _dyed(chance.colour((0.02, 0.12), (0.15, 0.8), (0.2, 0.95)), _turned(chance, grain))


def _speckled(chance: Chance, side: int, die_size: float) -> Floats:
    """Cork, carpet and stone."""
    specks = np.zeros((side, side), np.float32)
    for width in (0.06, 0.14, 0.4):
        specks += chance.between(0.02, 0.22) * chance.clouds(
            side, side, die_size * width * chance.between(0.7, 1.5)
        )
    return _dyed(_any_colour(chance), specks)


def _woven(chance: Chance, side: int, die_size: float) -> Floats:
    y, x = np.mgrid[:side, :side].astype(np.float32) * (2 * np.pi / die_size / chance.between(0.1, 0.6))
    sag = chance.uniform(0.1, 1) * chance.clouds(side, side, die_size)
    warp, weft = np.sin(x + sag), np.sin(y * chance.between(0.6, 1.6) - sag)
    weave = warp * weft if chance.happens(0.5) else (warp + weft) / 2
    threads = (
        weave
        * (1 + chance.uniform(0.2, 0.9) * chance.clouds(side, side, die_size / 6))
        * chance.between(0.1, 0.9)
    )
    if chance.happens(0.4):  # Pale knots on a dark ground, or the reverse.
        threads = np.maximum(threads, 0) * chance.pick({chance.uniform(1, 5): 2, -1: 1})
    threads += chance.uniform(0, 0.2) * chance.clouds(side, side, die_size / 8, 3)
    return _dyed(_any_colour(chance), _turned(chance, threads)) / max(1, float(threads.max()) / 3)


def _ruled(chance: Chance, side: int, die_size: float) -> Floats:
    """Squared paper, tiles, grilles and spotted cloth."""
    pitch = int(die_size * chance.between(0.3, 2.5))
    tile = np.zeros((pitch, pitch), np.float32)
    if chance.happens(0.3):
        cv2.circle(tile, (pitch // 2, pitch // 2), int(pitch * chance.uniform(0.1, 0.3)), (1,), cv2.FILLED)
    else:
        line = 1 + int(pitch * chance.between(0.02, 0.4))
        tile[:line] = tile[:, :line] = 1
    lines = _turned(chance, np.tile(tile, (side // pitch + 1,) * 2)[:side, :side])[..., None]
    paper = _plain(chance, side, die_size)
    return np.asarray(paper * (1 - lines) + lines * np.array(_any_colour(chance), np.float32))


def _painted(chance: Chance, side: int, die_size: float) -> Floats:
    """Game boards and pictures: shapes of every size on top of each other."""
    board, palette = _speckled(chance, side, die_size), [_any_colour(chance) for _ in range(4)]
    for _ in range(chance.count(30, 200)):
        reach = die_size * chance.between(0.06, 0.9)
        corners = chance.uniform(0, side, 2) + chance.normal(0, reach, (chance.count(3, 9), 2))
        colour = np.multiply(palette[chance.count(0, 3)], chance.uniform(0.6, 1.2)).tolist()
        cv2.fillConvexPoly(board, cv2.convexHull(corners.astype(np.int32)), colour)
    return board * (1 + chance.uniform(0, 0.15) * chance.clouds(side, side, die_size / 10))[..., None]


def _printed(chance: Chance, side: int, die_size: float) -> Floats:
    cloth = _plain(chance, side, die_size)
    for _ in range(chance.count(1, 3)):
        shapes = chance.clouds(side, side, die_size * chance.between(0.15, 1.5), chance.between(1, 6))
        cloth[_turned(chance, shapes) > chance.uniform(0, 1.2)] = _any_colour(chance)
    return cv2.GaussianBlur(cloth, (3, 3), 0)
