"""What the top of a die can show, a character for each."""

NO_DIE = " "
PIPS = "123456"
MANY_PIPS = PIPS[1:]
LETTERS = "LCR*"
NUMERALS = "①②③④⑤⑥"
UNKNOWN = "?"  # A logo, a symbol, or any other face that is none of the above.

MARKS = NO_DIE + PIPS + LETTERS + NUMERALS + UNKNOWN  # The judge's classes.
