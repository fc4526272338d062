"""What the top of a die can show, a character for each."""

NO_DIE = " "
PIPS = "123456"
MANY_PIPS = PIPS[1:]
LETTERS = "LCR*"
NUMERALS = "①②③④⑤⑥"
UNKNOWN = "?"  # A logo, a symbol, or any other face that is none of the above.

MARKS = NO_DIE + PIPS + LETTERS + NUMERALS + UNKNOWN  # The judge's classes.


def plain_mark(mark: str) -> str:
    """A numeral counts as so many pips, a star as a C, and the dot of a letter die looks like any 1."""
    return mark.translate(str.maketrans(NUMERALS + "*.", PIPS + "C1"))
