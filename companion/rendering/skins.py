"""The six faces of a die laid flat in a row: their paint, and the slopes of what is cut into them."""

from functools import lru_cache
from typing import NamedTuple

import cv2
import numpy as np

from companion.rendering.emblems import random_emblem
from companion.rendering.lettering import word_in
from companion.rendering.rng import Rng
from companion.rendering.styles import Style
from companion.vision.reader.marks import PIPS, UNKNOWN, WILD
from companion.vision.reader.poses import Floats
from companion.vision.reader.reading import Picture

SIDE = 64
_AXIS = (np.arange(SIDE, dtype=np.float32) + 0.5) / SIDE - 0.5
_FACE = (_AXIS + 1j * _AXIS[:, None]).astype(np.complex64)


class Skin(NamedTuple):
    paint: Floats  # Blue, green, red.
    relief: Floats  # The tilt of the surface across and down, and how deep it lies.


@lru_cache(maxsize=64)
def skin_of(style: Style) -> Skin:
    rng = Rng(style.seed)
    faces = [(_pips if mark in PIPS else _engraving)(mark, style, rng) for mark in style.marks]
    inked = cv2.hconcat([inked for inked, _ in faces])
    inks = [style.red if mark in style.red_marks else style.ink for mark in style.marks]
    ink = cv2.resize(np.array([inks], np.float32), (6 * SIDE, SIDE), interpolation=cv2.INTER_NEAREST)
    paint: Floats = cv2.blendLinear(ink, _body(style, inked, rng), inked, 1 - inked)
    if style.branded:
        _brand(paint[:, style.marks.index(style.branded) * SIDE :][:, :SIDE], style, rng)
    if style.sheen:
        streaks = rng.smooth_noise(SIDE, 6 * SIDE, rng.between(6, 30), rng.between(1, 4))
        paint += np.clip(streaks - 0.5, 0, 1)[..., None] * style.sheen * (255 - paint)
    if style.glare:
        paint += _glare(inked, rng)[..., None] * style.glare * (255 - paint)
    if style.rim:
        outer = np.maximum(np.maximum(abs(_FACE.real), abs(_FACE.imag)), abs(_FACE) * 0.65 / style.reach)
        paint += np.tile(np.clip(outer * 14 - 5.5, 0, 1), 6)[..., None] * style.rim * (255 - paint)
    return Skin(paint, cv2.hconcat([relief for _, relief in faces]))


def pip_centres(count: int, style: Style) -> list[complex]:
    """Where the pips lie on a face whose edge is 1, as x + yi from its middle."""
    if count == 6:
        across, along = style.six_spread
        return [complex(x, y) for x in (-across, across) for y in (-along, 0, along)]
    corner = style.spread * (1 + 1j)
    if count == 2 and style.level_two:
        corner = style.spread
    pairs = [corner, -corner, corner * 1j, -corner * 1j]
    return pairs[: count - count % 2] + [0j] * (count % 2)


def _pips(mark: str, style: Style, rng: Rng) -> tuple[Floats, Floats]:
    radius = style.ace_radius if mark == "1" else style.pip_radius
    inked, relief = np.zeros((SIDE, SIDE), np.float32), np.zeros((SIDE, SIDE, 3), np.float32)
    for centre in pip_centres(int(mark), style):
        centre += complex(*rng.normal(0, 0.005, 2))
        box = _span(centre.imag, radius), _span(centre.real, radius)
        outward = (_FACE[box] - centre) / (radius * rng.uniform(0.95, 1.05))
        distance = abs(outward)
        cover = np.clip((1 - distance) * radius * SIDE / 1.4 + 0.5, 0, 1)
        inked[box] = np.maximum(inked[box], cover * rng.uniform(0.88, 1))
        bowl = cv2.merge([-outward.real, -outward.imag, np.maximum(1.2 - distance**2, 0)])
        relief[box] += bowl * (cover * style.drill)[..., None]
    return inked, relief


def _span(middle: float, radius: float) -> slice:
    return slice(max(0, int((middle - radius + 0.5) * SIDE) - 1), int((middle + radius + 0.5) * SIDE) + 3)


def _engraving(mark: str, style: Style, rng: Rng) -> tuple[Floats, Floats]:
    mask = cv2.resize(_drawing(mark, style, rng), (SIDE, SIDE), interpolation=cv2.INTER_AREA)
    inked = mask.astype(np.float32) * (rng.uniform(0.9, 1) / 255)
    depth = cv2.GaussianBlur(inked, (0, 0), 1) * (style.drill / 2)
    down, across = np.gradient(depth * 3)
    return inked, cv2.merge([across, down, depth])


def _drawing(mark: str, style: Style, rng: Rng) -> Picture:
    if mark == UNKNOWN:
        return random_emblem(rng)
    return word_in(style.typeface, "WILD", rng) if mark == WILD else style.typeface.draw(mark)


def _brand(face: Floats, style: Style, rng: Rng) -> None:
    """Prints a maker's name on a face, clear of the pips."""
    word = cv2.hconcat([style.typeface.draw(letter)[32:96, 32:96] for letter in rng.choice(list("LCR"), 6)])
    length, height = int(SIDE * rng.uniform(0.5, 0.8)), int(SIDE * rng.uniform(0.12, 0.24))
    cover = cv2.resize(word, (length, height), interpolation=cv2.INTER_AREA)[..., None] / 255
    if style.branded == "1":
        strip = face[SIDE // 3 - height : SIDE // 3, (SIDE - length) // 2 :][:, :length]
    else:
        strip, cover = face[(SIDE - length) // 2 :, (SIDE - height) // 2 :][:length, :height], np.rot90(cover)
    strip += cover * (np.array(rng.pick({style.ink: 1, style.red: 1})) - strip)


def _glare(inked: Floats, rng: Rng) -> Floats:
    """The lamp's image on each face, broken up by a rough surface. Paint shines less than plastic."""
    lamps = [abs(_FACE - complex(*rng.uniform(-0.55, 0.55, 2))) for _ in range(6)]
    distance = cv2.hconcat(lamps) / rng.between(0.15, 0.7)
    grain = 1 + rng.uniform(0, 0.5) * rng.smooth_noise(SIDE, 6 * SIDE, rng.between(1.5, 8))
    shine = np.clip(1.2 * grain * np.exp(-(distance ** rng.uniform(1.5, 4))), 0, 1)
    return np.asarray(shine * (1 - rng.uniform(0.2, 1) * inked))


def _body(style: Style, inked: Floats, rng: Rng) -> Floats:
    body = np.tile(np.array(style.body, np.float32), (*inked.shape, 1))
    if style.marbling:
        fine, broad = (rng.smooth_noise(SIDE, 6 * SIDE, rng.between(4, 24), style.grain) for _ in range(2))
        swirls = np.sin(3 * broad) + fine / 2 if rng.happens(0.3) else fine + broad
        share = np.clip(0.4 + 0.35 * swirls, 0, 1)[..., None] * style.marbling
        body += share * (np.array(style.vein, np.float32) - body)
    if style.clearness:
        opposite = inked.reshape(SIDE, 3, 2, SIDE)[:, :, ::-1].reshape(inked.shape)
        ghosts = cv2.GaussianBlur(np.roll(opposite, rng.integers(-12, 13, 2), (0, 1)), (0, 0), 2)
        glow = ghosts * rng.uniform(-1, 1.3) + 0.5 * rng.smooth_noise(SIDE, 6 * SIDE, 18)
        inner_edges = abs(np.maximum(abs(_FACE.real), abs(_FACE.imag)) - rng.uniform(0.3, 0.45)) < 0.035
        glow += np.tile(inner_edges, 6) * (rng.uniform(-1, 2) + rng.smooth_noise(SIDE, 6 * SIDE, 30))
        pools = np.tanh(rng.smooth_noise(SIDE, 6 * SIDE, rng.between(24, 64)) * rng.between(1, 8))
        glow += rng.uniform(0, 2) * pools  # The lamp shines through one part, and leaves another dark.
        body *= np.maximum(1 + style.clearness * glow[..., None], 0.2)
    return body
