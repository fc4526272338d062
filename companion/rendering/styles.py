"""The kinds of dice that people own."""

from dataclasses import dataclass, field, replace

from companion.rendering.lettering import Pen, Typeface, random_typeface
from companion.rendering.rng import Colour, Rng, brightness

# Opposite faces are neighbours here: -x, +x, -y, +y, -z, +z. A star is "*", and the word WILD is "w".
PIPS = "162534"
LETTERS = "L1C1R1"
STARRED = "L1*1R1"
WITH_A_W, WITH_A_WILD = "L1C1RW", "L1C1Rw"
NUMBERED = "①⑥②⑤③④"
SYMBOLS = "??????"
SOUVENIRS = "?62534", "1?2534"


@dataclass(frozen=True)
class Style:
    """How a die is made. Lengths are shares of its edge. The default is a common white die."""

    marks: str = PIPS
    body: Colour = (232, 238, 240)
    ink: Colour = (28, 26, 26)
    red_marks: str = ""
    red: Colour = (40, 35, 200)
    bevel: float = 0.08  # The radius of the edges.
    reach: float = 0.76  # The corners are ground down to a ball of this radius; 0.87 leaves them whole.
    pip_radius: float = 0.09
    ace_radius: float = 0.09
    spread: float = 0.24  # From the middle of a face to a corner pip, along an edge.
    six_spread: tuple[float, float] = (0.24, 0.26)  # To its columns, and along them.
    level_two: bool = False  # Side by side, as on Asian dice.
    drill: float = 0.7  # How steep the wall of a pip is; printed pips have 0.
    gloss: float = 0.5
    vein: Colour = (0, 0, 0)
    marbling: float = 0.0
    grain: float = 1.0  # How many times as long as wide the veins are.
    clearness: float = 0.0
    sheen: float = 0.0  # Reflections of the room, and wear.
    glare: float = 0.0  # How white the lamp makes a part of each face.
    rim: float = 0.0  # How much of the light the edges catch.
    branded: str = ""  # The mark that has a maker's name beside it.
    typeface: Typeface = field(default_factory=Pen)
    seed: int = 0  # Of the veins and the small faults.


def random_style(rng: Rng) -> Style:
    shape = rng.pick({_western: 76, _asian: 18, _casino: 6})(rng)
    material = rng.pick(
        {_white: 41, _black: 8, _coloured: 15, _gaudy: 6, _wooden: 5, _marbled: 12, _clear: 10, _bare: 3}
    )
    style = material(rng, shape)
    style = replace(
        style,
        sheen=rng.uniform(0.1, 0.45) * rng.happens(0.25),
        glare=rng.uniform(0.3, 1) * rng.happens(0.12),
        rim=rng.uniform(0.1, 0.6) * rng.happens(0.1),
        branded=rng.pick({"": 84, "1": 11, "2": 2, "6": 3}),
    )
    lettered = {LETTERS: 7, STARRED: 11, WITH_A_W: 9, WITH_A_WILD: 9}
    marks = rng.pick({PIPS: 34, NUMBERED: 16, SYMBOLS: 8} | lettered | dict.fromkeys(SOUVENIRS, 3))
    return style if marks == PIPS else _printed(rng, style, marks)


def common_style(rng: Rng) -> Style:
    """A random die with pips, more often white. On a few, the worn corners leave each face a disc."""
    style = replace(random_style(rng), marks=PIPS, glare=0)
    if rng.happens(0.08):
        return replace(style, rim=rng.uniform(0.5, 1), reach=rng.uniform(0.66, 0.72))
    return _white(rng, replace(style, marbling=0, clearness=0)) if rng.happens(0.35) else style


def _printed(rng: Rng, style: Style, marks: str) -> Style:
    return replace(style, marks=marks, red_marks="", branded="", typeface=random_typeface(rng))


def _western(rng: Rng) -> Style:
    reach = rng.uniform(0.67, 0.76) if rng.happens(0.55) else rng.uniform(0.76, 0.87)
    spread = rng.uniform(0.145, 0.24 if reach < 0.74 else 0.3)
    radius = min(rng.uniform(0.062, 0.13), spread * 0.66)
    along = max(spread * rng.uniform(1, 1.15), radius * rng.uniform(1.95, 2.3))
    return Style(
        bevel=rng.uniform(0.02, 0.16),
        reach=reach,
        pip_radius=radius,
        ace_radius=radius * (rng.uniform(1, 1.7) if rng.happens(0.25) else 1),
        spread=spread,
        six_spread=(spread * (rng.uniform(0.7, 1) if rng.happens(0.4) else 1), along),
        drill=rng.uniform(0.2, 1.3) * rng.happens(0.85),
        gloss=rng.between(0.1, 1.6),
        seed=rng.count(0, 2**30),
    )


def _asian(rng: Rng) -> Style:
    spread, radius = rng.uniform(0.145, 0.22), rng.uniform(0.075, 0.11)
    return replace(
        _western(rng),
        pip_radius=radius,
        ace_radius=rng.uniform(0.13, 0.24),
        spread=spread,
        six_spread=(rng.uniform(0.135, 0.2), radius * rng.uniform(2, 2.6)),
        level_two=rng.happens(0.65),
        red_marks=rng.pick({"14": 6, "1": 2, "": 2}),
        red=rng.colour((-0.05, 0.02), (0.5, 0.95), (0.5, 0.9)),
    )


def _casino(rng: Rng) -> Style:
    """A casino die, with sharp edges, and flush pips far out in the corners."""
    spread, radius = rng.uniform(0.26, 0.34), rng.uniform(0.085, 0.125)
    return replace(
        _western(rng),
        bevel=rng.uniform(0.01, 0.05),
        reach=0.87,
        pip_radius=radius,
        ace_radius=radius,
        spread=spread,
        six_spread=(spread, spread * rng.uniform(0.85, 1)),
        drill=rng.uniform(0, 0.4),
    )


def _white(rng: Rng, shape: Style) -> Style:
    body = rng.colour((0.08, 0.18), (0, 0.3 if rng.happens(0.4) else 0.06), (0.75, 1))
    black, painted = rng.colour(value=(0.02, 0.2)), rng.colour(saturation=(0.6, 1), value=(0.3, 0.8))
    return replace(shape, body=body, ink=rng.pick({black: 4, painted: 1}))


def _black(rng: Rng, shape: Style) -> Style:
    ink = rng.colour(saturation=(0, 0.9 if rng.happens(0.25) else 0.1), value=(0.7, 1))
    return replace(shape, body=rng.colour(value=(0.03, 0.22)), ink=ink, red_marks="")


def _coloured(rng: Rng, shape: Style) -> Style:
    body = rng.colour(saturation=(0.45, 1), value=(0.35, 1))
    white = rng.colour((0.08, 0.17), (0, 0.7 if rng.happens(0.2) else 0.1), (0.75, 1))
    is_pale = brightness(body) > rng.uniform(60, 240) or brightness(white) < brightness(body) + 45
    return replace(shape, body=body, ink=rng.colour(value=(0.02, 0.1)) if is_pale else white, red_marks="")


def _gaudy(rng: Rng, shape: Style) -> Style:
    """A die whose pips differ from it in hue and hardly in brightness, such as green on purple."""
    hue = rng.random()
    body = rng.colour((hue, hue), (0.5, 1), (0.3, 0.9))
    ink = rng.colour((hue + 0.25, hue + 0.75), (0.5, 1), (0.4, 1))
    return replace(shape, body=body, ink=ink, red_marks="")


def _wooden(rng: Rng, shape: Style) -> Style:
    return replace(
        shape,
        body=rng.colour((0.06, 0.14), (0.25, 0.65), (0.55, 0.95)),
        ink=rng.colour((0, 0.12), (0.2, 0.9), (0.05, 0.3)),
        vein=rng.colour((0.04, 0.1), (0.5, 0.8), (0.35, 0.6)),
        marbling=rng.uniform(0.1, 0.5),
        grain=rng.uniform(3, 10),
        gloss=rng.uniform(0, 0.3),
    )


def _marbled(rng: Rng, shape: Style) -> Style:
    plain = rng.pick({_coloured: 3, _black: 1})(rng, shape)
    vein = rng.colour(value=(0.1, 0.7) if brightness(plain.ink) > 100 else (0.5, 1))
    return replace(plain, vein=vein, marbling=rng.uniform(0.3, 0.9), grain=rng.between(1, 4))


def _clear(rng: Rng, shape: Style) -> Style:
    body = rng.colour(saturation=(0.5, 1), value=(0.3, 0.75))
    ink = rng.colour(saturation=(0, 0.15), value=(0.85, 1))
    return replace(shape, body=body, ink=ink, red_marks="", clearness=rng.uniform(0.1, 0.5))


def _bare(rng: Rng, shape: Style) -> Style:
    """A die with unpainted pips, which show only by their shading."""
    body = rng.colour(saturation=(0, 0.4), value=(0.65, 0.95))
    blue, green, red = body
    dusty = blue * 0.88, green * 0.86, red * 0.86
    return replace(
        shape, body=body, ink=dusty, red_marks="", drill=rng.uniform(0.9, 1.5), gloss=shape.gloss / 4
    )
