"""What the top of a die can show, a character for each."""

NO_DIE = " "
PIPS = "123456"
MANY_PIPS = PIPS[1:]
LETTERS = "LCR*"
NUMERALS = "①②③④⑤⑥"
UNKNOWN = "?"  # A logo, a symbol, or any other face that is none of the above.

MARKS = NO_DIE + PIPS + LETTERS + NUMERALS + UNKNOWN  # The classifier's classes.


def plain_mark(mark: str) -> str:
    """The mark that another counts as: pips for a numeral, C for a star, and 1 for a letter die's dot."""
    return mark.translate(str.maketrans(NUMERALS + "*.", PIPS + "C1"))
