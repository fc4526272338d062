"""Things that lie about on a games table and are not dice."""

import cmath
import string
from dataclasses import replace
from itertools import pairwise, product

import numpy as np

from companion.rendering.brush import Brush
from companion.rendering.emblems import random_emblem
from companion.rendering.lettering import random_print, random_typeface
from companion.rendering.rng import Colour, Rng
from companion.rendering.skins import pip_centres
from companion.rendering.styles import Style, random_style
from companion.vision.reader.marks import NUMERALS
from companion.vision.reader.reading import Picture

_PRINT = string.ascii_uppercase + string.digits + "aeos.:"
# The ends of the bars of a seven-segment digit, and the bars that each digit lights.
_BARS = dict(
    zip("abcdefg", [*pairwise([-1 - 2j, 1 - 2j, 1, 1 + 2j, -1 + 2j, -1, -1 - 2j]), (-1, 1)], strict=True)
)
_DIGITS = "abcdef", "bc", "abdeg", "abcdg", "bcfg", "acdfg", "acdefg", "abc", "abcdefg", "abcdfg"


def scatter_clutter(picture: Picture, rng: Rng, die_size: float, count: int) -> None:
    kinds = {_coins: 6, _chips: 4, _match: 2, _fingers: 2, _card: 2, _writing: 3, _cable: 2, _rim: 2}
    kinds |= {_stitches: 2, _spots: 4, _block: 2, _keys: 2, _label: 3, _scribble: 2, _grille: 2, _domino: 1}
    kinds |= {_ornaments: 3, _board: 3, _number_tokens: 5, _counters: 3, _clock: 2, _packaging: 5}
    for _ in range(count):
        origin = complex(*rng.uniform(0, len(picture), 2))
        rng.pick(kinds)(Brush(picture, origin, cmath.rect(die_size, rng.angle())), rng)


def scatter_dust(picture: Picture, rng: Rng, die_size: float) -> None:
    """Draws specks, since a lone one is very like the 1 of a die that has the table's colour."""
    brush, colour = Brush(picture, 0, die_size), rng.colour(saturation=(0, 0.3))
    for x, y in rng.uniform(0, len(picture) / die_size, (rng.count(2, 14), 2)):
        speck = complex(x, y)
        brush.line(speck, speck + _near(rng, 0.03), rng.between(0.03, 0.16), colour)


def _dimmed(colour: Colour, share: float) -> Colour:
    blue, green, red = colour
    return blue * share, green * share, red * share


def _near(rng: Rng, spread: float) -> complex:
    return complex(*rng.normal(0, spread, 2))


def _word(rng: Rng, letters: str, longest: int) -> str:
    return "".join(rng.choice(list(letters), rng.count(1, longest)))


def _ring(radius: float, count: int) -> list[complex]:
    return [cmath.rect(radius, cmath.tau * step / count) for step in range(count)]


def _coins(brush: Brush, rng: Rng) -> None:
    radius = rng.between(0.15, 1.3)
    for _ in range(rng.count(1, 6)):
        centre, metal = _near(rng, 2.5 * radius), rng.colour((0.03, 0.15), (0, 0.7), (0.25, 0.9))
        brush.disc(centre + 0.07 * radius, radius * 1.04, _dimmed(metal, 0.35))
        brush.disc(centre, radius, _dimmed(metal, rng.uniform(0.7, 1.3)))
        brush.disc(centre, radius * rng.uniform(0.65, 0.92), metal)
        for _ in range(10):
            start, shade = centre + _near(rng, radius / 4), _dimmed(metal, rng.uniform(0.55, 1.4))
            brush.line(start, start + _near(rng, radius / 6), radius * rng.uniform(0.04, 0.2), shade)
        if rng.happens(0.4):
            value, shade = str(rng.count(1, 50)), _dimmed(metal, rng.uniform(0.5, 1.4))
            brush.text(centre + _near(rng, radius / 5), value, radius * 0.6, shade)
        if rng.happens(0.1):
            brush.disc(centre, radius * 0.2, _dimmed(metal, 0.3))


def _chips(brush: Brush, rng: Rng) -> None:
    radius, clay, inlay = rng.between(0.45, 1.8), rng.colour(), rng.colour(saturation=(0, 0.3))
    spots, label, step = rng.pick({0: 2, 6: 2, 8: 2, 12: 1}), rng.uniform(0, 0.65), _near(rng, 0.2)
    dash = rng.uniform(0, 0.1)
    for level in range(rng.count(1, 4)):
        centre = level * step
        brush.disc(centre + 0.05, radius * 1.02, _dimmed(clay, 0.4))
        brush.disc(centre, radius, clay)
        for spot in _ring(radius * 0.82, spots):
            brush.line(centre + spot * (1 - dash), centre + spot * (1 + dash), radius * 0.26, inlay)
        brush.disc(centre, radius * label, inlay)
        if rng.happens(0.5):
            brush.text(centre - radius * 0.3, str(rng.count(1, 100)), radius * 0.35, _dimmed(clay, 0.5))


def _match(brush: Brush, rng: Rng) -> None:
    head = rng.colour((-0.05, 0.08), (0.5, 1), (0.1, 0.8))
    for _ in range(rng.count(1, 4)):
        start = _near(rng, 0.4)
        end = start + cmath.rect(2.8, rng.normal(0, 0.4))
        brush.line(start, end, 0.14, rng.colour((0.09, 0.13), (0.2, 0.5), (0.7, 1)))
        brush.disc(start, 0.11, head)


def _fingers(brush: Brush, rng: Rng) -> None:
    skin = rng.colour((0.01, 0.08), (0.25, 0.6), (0.3, 0.95))
    for finger in range(rng.count(1, 4)):
        tip, root = finger * 1.2j + _near(rng, 0.25), 5 + finger * 1j
        for width, share in ((1.1, 0.55), (1.0, 0.75), (0.8, 0.9), (0.5, 1)):
            brush.line(tip, root, width, _dimmed(skin, share))
        brush.line(tip, tip + 0.25, 0.55, _dimmed(skin, rng.uniform(0.8, 1.25)))


def _card(brush: Brush, rng: Rng) -> None:
    half, ink = rng.between(0.6, 2), rng.pick({(25.0, 25.0, 25.0): 1, (50.0, 30.0, 210.0): 1})
    paper = rng.colour(saturation=(0, 0.12), value=(0.75, 1))
    brush.box(0, half * (1 + 1.45j), paper)
    rows, columns = np.linspace(-0.9, 0.9, rng.count(2, 4)), rng.pick({(0.0,): 1, (-0.45, 0.45): 3})
    lobes = rng.pick({(): 1, (-0.09 - 0.07j, 0.09 - 0.07j): 2, (-0.1 + 0.04j, 0.1 + 0.04j, -0.12j): 1})
    for centre in (half * complex(x, y) for x in columns for y in rows):
        brush.polygon([centre + half * corner for corner in (0.17, 0.24j, -0.17, -0.2j)], ink)
        for lobe in lobes:
            brush.disc(centre + half * lobe, half * 0.1, ink)
    for corner in (-0.92 - 1.05j, 0.72 + 1.3j):
        brush.text(half * corner, str(rng.count(2, 9)), half * 0.28, ink)


def _writing(brush: Brush, rng: Rng) -> None:
    height, ink = rng.between(0.15, 1), rng.colour(saturation=(0, 0.5))
    for row in range(rng.count(1, 3)):
        brush.text(1.5j * row * height, _word(rng, _PRINT, 9), height, ink)


def _cable(brush: Brush, rng: Rng) -> None:
    colour, width, bend = rng.colour(saturation=(0, 0.6)), rng.between(0.08, 0.7), rng.normal(0, 0.15)
    path = np.cumsum(0.5 * np.exp(1j * bend * np.arange(rng.count(4, 16))))
    for shift, share, shade in ((0.1, 1.1, 0.4), (0, 1, 1), (-0.2, 0.2, 1.6)):
        for start, end in pairwise(path):
            brush.line(
                start + shift * width * 1j, end + shift * width * 1j, width * share, _dimmed(colour, shade)
            )


def _rim(brush: Brush, rng: Rng) -> None:
    """Draws the wall of a tray or the edge of the table, with studs."""
    colour, width, stud = rng.colour(), rng.between(0.2, 2), rng.colour(saturation=(0, 0.3))
    for end in (12 + 0j, cmath.rect(12, rng.uniform(1.5, 3.2))):
        brush.line(0.08j, end, width * 1.1, _dimmed(colour, 0.5))
        brush.line(0j, end, width, colour)
    for step in range(rng.count(0, 3)):
        brush.disc(step * 1.7, min(width / 3, 0.3), stud)


def _stitches(brush: Brush, rng: Rng) -> None:
    thread, pitch = rng.colour(saturation=(0, 0.3)), rng.between(0.12, 0.5)
    radius = pitch * rng.uniform(0.15, 0.35)
    for _ in range(rng.count(1, 3)):
        step = cmath.rect(pitch, rng.angle())
        for stitch in range(-20, 20):
            brush.disc(stitch * step, radius, thread)


def _spots(brush: Brush, rng: Rng) -> None:
    """Draws crumbs, holes, knots or glints, which look like pips with no die."""
    colour, radius = rng.colour(saturation=(0, 0.4)), rng.between(0.05, 0.3)
    for _ in range(rng.count(1, 7)):
        brush.disc(_near(rng, 0.7), radius * rng.uniform(0.7, 1.2), colour)


def _keys(brush: Brush, rng: Rng) -> None:
    cap, legend, case = (rng.colour(saturation=(0, 0.3)) for _ in range(3))
    pitch = rng.between(0.7, 1.8)
    for key in (pitch * complex(column, row) for column in range(4) for row in range(2)):
        brush.box(key, pitch * (0.55 + 0.55j), case)
        brush.box(key, pitch * (0.44 + 0.44j), cap)
        word = _word(rng, string.ascii_lowercase, 5)
        brush.text(key + _near(rng, 0.2 * pitch) - 0.2 * pitch, word, 0.16 * pitch, legend)


def _block(brush: Brush, rng: Rng) -> None:
    """Draws an eraser or a sugar lump, which has a die's outline and no pips."""
    colour, half = rng.colour(), complex(rng.between(0.3, 1.2), rng.between(0.3, 0.7))
    brush.box(_near(rng, 0.12), half, _dimmed(colour, 0.4))
    brush.box(0, half, colour)


def _label(brush: Brush, rng: Rng) -> None:
    """Draws a tag, packet or matchbox of a die's size, with print on it."""
    level = replace(brush, unit=abs(brush.unit))
    half = complex(rng.between(0.6, 1.6), rng.between(0.35, 0.8))
    paper, ink = rng.colour(saturation=(0, 0.2), value=(0.6, 1)), rng.colour(value=(0.02, 0.5))
    if rng.happens(0.3):
        paper, ink = ink, paper
    level.box(0, half, paper)
    if rng.happens(0.4):
        level.box(half.real * 0.6, half.imag * (0.5 + 0.6j), ink)
    height = half.imag * rng.uniform(0.4, 1.1)
    for row in (0, 1)[: rng.count(1, 2)]:
        word = _word(rng, _PRINT, 9)[: 1 + int(1.6 * half.real / height)]
        level.text(complex(-0.9 * half.real, (0.2 + 0.6 * row) * half.imag), word, height / (1 + row), ink)


def _scribble(brush: Brush, rng: Rng) -> None:
    """Draws random curves, like handwriting, leaves or ornaments."""
    ink, width, step = rng.colour(), rng.between(0.03, 0.25), rng.between(0.15, 0.7)
    for _ in range(rng.count(2, 14)):
        turns = rng.normal(0, rng.between(0.2, 2), rng.count(2, 8))
        for start, end in pairwise(_near(rng, 0.8) + np.cumsum(step * np.exp(1j * np.cumsum(turns)))):
            brush.line(start, end, width, ink)


def _ornaments(brush: Brush, rng: Rng) -> None:
    """Draws logos with no die under them, as on a cloth, a mat or a token."""
    ink, token, width = rng.colour(), rng.colour(), rng.between(0.6, 2)
    for centre in (_near(rng, 2) for _ in range(rng.count(1, 3))):
        if rng.happens(0.4):
            brush.disc(centre + _near(rng, 0.05), width * 0.6, _dimmed(token, 0.4))
            brush.disc(centre, width * 0.6, token)
        brush.stamp(random_emblem(rng), centre, width, ink)


def _board(brush: Brush, rng: Rng) -> None:
    """Draws the printed squares of a board game, with their bands, pictures and names."""
    paper, ink = rng.colour(saturation=(0, 0.3), value=(0.6, 1)), rng.colour(value=(0.02, 0.3))
    width, emblems = rng.between(0.8, 2.5), [random_emblem(rng) for _ in range(3)]
    half, line = width * complex(0.5, rng.uniform(0.5, 0.85)), rng.between(0.015, 0.08)
    for column, row in product(range(-3, 4), range(rng.count(1, 3))):
        centre = complex(column * width, 2 * row * half.imag)
        brush.box(centre, half + line * (1 + 1j), ink)
        brush.box(centre, half - line * (1 + 1j), paper if rng.happens(0.8) else rng.colour())
        if rng.happens(0.5):
            brush.box(centre - 0.75j * half.imag, complex(half.real - line, half.imag / 4), rng.colour())
        if rng.happens(0.6):
            colour = rng.pick({ink: 1, rng.colour(): 1})
            brush.stamp(emblems[rng.count(0, 2)], centre + _near(rng, 0.1), width, colour)
        for _ in range(rng.count(0, 3)):
            start = centre + complex(-0.35 * width, rng.uniform(-0.4, 0.85) * half.imag)
            brush.text(start, _word(rng, _PRINT, 6), width * rng.between(0.06, 0.16), ink)


def _grille(brush: Brush, rng: Rng) -> None:
    """Draws a round grid of holes, like a basket, a loudspeaker or a drain."""
    bars, holes = rng.colour(value=(0.5, 1)), rng.colour(value=(0.02, 0.4))
    if rng.happens(0.4):
        bars, holes = holes, bars
    radius, pitch = rng.between(1.1, 2.5), complex(rng.between(0.15, 0.5), rng.between(0.15, 0.6))
    for ring in range(rng.count(1, 3), 0, -1):
        brush.disc(0, radius + 0.3 * ring, _dimmed(bars, rng.uniform(0.3, 1.3)))
    half = pitch * rng.uniform(0.25, 0.42)
    for across, down in product(range(-16, 17), repeat=2):
        if abs(hole := complex(across * pitch.real, down * pitch.imag)) < radius:
            brush.box(hole, half, holes)


def _domino(brush: Brush, rng: Rng) -> None:
    style, half = random_style(rng), rng.between(0.4, 0.8)
    brush.box(_near(rng, 0.08), half * (2 + 1j), _dimmed(style.body, 0.4))
    brush.box(0, half * (2 + 1j), style.body)
    brush.line(-0.75j * half, 0.75j * half, 0.16 * half, style.ink)
    for end in (-half, half):
        for pip in pip_centres(rng.count(0, 6), Style(spread=0.27, six_spread=(0.27, 0.27))):
            brush.disc(end + 2j * half * pip, 2 * half * style.pip_radius, style.ink)


def _sign(rng: Rng) -> Picture:
    """A mask of a number, a letter or a symbol. Most are as on dice, so only the cube tells them apart."""
    if rng.happens(0.6):
        return random_typeface(rng).draw(rng.choice(list(2 * NUMERALS + "LCRW*")))
    if rng.happens(0.6):
        return random_print(rng, rng.uniform(0.4, 0.7)).draw(rng.choice([*_PRINT[:36], "10", "11", "12"]))
    return random_emblem(rng)


def _number_tokens(brush: Brush, rng: Rng) -> None:
    """Draws flat discs with a number on each, and perhaps a row of dots under it."""
    card, ink = rng.colour(saturation=(0, 0.4), value=(0.6, 1)), rng.colour(value=(0.02, 0.5))
    if rng.happens(0.25):
        card, ink = rng.colour(value=(0.1, 0.7)), card
    radius, shadow, has_dots = rng.between(0.36, 0.95), _near(rng, 0.05), rng.happens(0.4)
    for centre in _ring(radius * rng.uniform(2.05, 3.5), 6)[: rng.count(2, 6)]:
        brush.disc(centre + shadow, radius * 1.02, _dimmed(card, 0.3))
        brush.disc(centre, radius, card)
        token = brush.turned(centre, rng.angle())
        token.stamp(_sign(rng), 0, radius * rng.uniform(1.3, 2.1), ink)
        for dot in np.arange(dots := rng.count(1, 5) * has_dots) - (dots - 1) / 2:
            token.disc(radius * complex(0.17 * dot, 0.65), radius * 0.055, ink)


def _counters(brush: Brush, rng: Rng) -> None:
    """Draws rows of turned, shiny counters, as on the points of a backgammon board."""
    radius, colours = rng.between(0.22, 1.4), [rng.colour(), rng.colour(saturation=(0, 0.2))]
    rings = [(size, rng.uniform(0.55, 1.3)) for size in sorted(rng.uniform(0.15, 0.95, rng.count(0, 3)))]
    side, shine, has_points = radius * _near(rng, 0.15), rng.colour(saturation=(0, 0.1)), rng.happens(0.6)
    for column in range(rng.count(1, 4)):
        foot, colour = 2.1 * radius * (column - 2 - 2j), colours[rng.count(0, 1)]
        if has_points:
            brush.polygon([foot + radius * corner for corner in (-1 - 1j, 1 - 1j, 10j)], colours[column % 2])
        for centre in (
            foot + 2j * radius * row + _near(rng, 0.05 * radius) for row in range(rng.count(1, 5))
        ):
            brush.disc(centre + side, radius, _dimmed(colour, 0.4))
            for size, shade in ((1, 1), *reversed(rings)):
                brush.disc(centre, radius * size, _dimmed(colour, shade))
            if rng.happens(0.4):
                glint = centre + _near(rng, radius / 3)
                brush.line(glint, glint + _near(rng, radius / 5), radius * rng.uniform(0.05, 0.25), shine)


def _clock(brush: Brush, rng: Rng) -> None:
    """Draws the display of a game clock or a calculator."""
    glass, ink = rng.colour(saturation=(0, 0.3), value=(0.4, 0.9)), rng.colour(value=(0.02, 0.2))
    if rng.happens(0.35):
        glass, ink = ink, rng.colour(value=(0.8, 1))
    step, digits, weight = rng.between(0.09, 0.33), rng.count(1, 4), rng.uniform(0.3, 0.7)
    brush.box(0, step * complex(1.7 * digits + 1.6, 4), rng.colour())
    brush.box(0, step * complex(1.7 * digits + 0.6, 3), glass)
    for middle in 3.4 * (np.arange(digits) - (digits - 1) / 2):
        for start, end in map(_BARS.__getitem__, _DIGITS[rng.count(0, 9)]):
            brush.line(step * (middle + start), step * (middle + end), step * weight, ink)


def _packaging(brush: Brush, rng: Rng) -> None:
    """Draws large signs, printed on a box, a score card or the table itself."""
    paper, ink = rng.colour(saturation=(0, 0.2), value=(0.6, 1)), rng.colour(value=(0.02, 0.6))
    if rng.happens(0.4):
        paper, ink = rng.colour(), rng.colour()
    width, signs = rng.between(0.6, 1.7), rng.count(1, 4)
    pitch = width * rng.uniform(0.55, 1.6)
    if rng.happens(0.7):
        margin = width * complex(rng.between(0.75, 2), rng.between(0.4, 1.5))
        brush.box(0, pitch * (signs - 1) / 2 + margin, paper)
    for middle in pitch * (np.arange(signs) - (signs - 1) / 2):
        brush.stamp(_sign(rng), middle, width, ink)
