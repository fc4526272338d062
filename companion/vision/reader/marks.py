"""What the top of a die can show, a character for each."""

NO_DIE = " "
PIPS = "123456"
MANY_PIPS = PIPS[1:]
WILD = "w"  # The whole word.
WILDS = "W" + WILD
LETTERS = "LCR*" + WILDS
NUMERALS = "①②③④⑤⑥"
UNKNOWN = "?"  # A logo, a symbol, or any other face that is none of the above.

MARKS = NO_DIE + PIPS + LETTERS + NUMERALS + UNKNOWN  # The classifier's classes.


def plain_mark(mark: str) -> str:
    """The mark that another counts as: pips for a numeral, C for a star, W for WILD, and 1 for a dot."""
    return mark.translate(str.maketrans(NUMERALS + "*." + WILD, PIPS + "C1W"))
