"""Draws a reading on its picture."""

import cv2

from companion.vision.reader.reading import Die, Picture, Reading, Suspect

GREEN, AMBER, BLACK = (80, 220, 60), (0, 170, 255), (0, 0, 0)


def annotated(picture: Picture, reading: Reading) -> Picture:
    """A copy of the picture with each die ringed and labelled: in green, or in amber if it is in doubt."""
    copy = picture.copy()
    for die in reading.dice:
        label = f"{die} {die.confidence:.0%}{' odd' * die.odd}{' leans' * die.leaning}"
        _mark(copy, die, label, AMBER if die.doubtful or die.leaning else GREEN)
    for suspect in reading.suspects:
        _mark(copy, suspect, f"die? {suspect.confidence:.0%}", AMBER)
    return copy


def _mark(picture: Picture, die: Die | Suspect, label: str, colour: tuple[int, int, int]) -> None:
    x, y, radius, weight = round(die.x), round(die.y), round(0.75 * die.size), max(1, round(die.size / 30))
    cv2.circle(picture, (x, y), radius, colour, weight, cv2.LINE_AA)
    write(picture, label, (x, y - radius), max(0.45, die.size / 80), colour, is_centred=True)


def write(
    picture: Picture,
    text: str,
    at: tuple[int, int],
    scale: float,
    colour: tuple[int, int, int],
    is_centred: bool = False,
) -> None:
    """Writes text on a black box whose lower edge is at `at`."""
    weight = max(1, round(2.5 * scale))
    (width, height), descent = cv2.getTextSize(text, cv2.FONT_HERSHEY_SIMPLEX, scale, weight)
    left, base = max(0, at[0] - width // 2 * is_centred), max(height, at[1] - descent)
    cv2.rectangle(picture, (left, base - height), (left + width, base + descent), BLACK, cv2.FILLED)
    cv2.putText(picture, text, (left, base), cv2.FONT_HERSHEY_SIMPLEX, scale, colour, weight, cv2.LINE_AA)
