"""Texts that only stored games still use. Listing them here keeps them translated."""

from companion.messages import msg

STILL_STORED = [
    msg("bonus for 63 in ones to sixes"),
    msg("gave up"),
    msg("reached 15"),
    msg("reached 20"),
    msg("that would pass 15"),
    msg("the last with chips"),
    msg("This round is dealt, so {name} waits for a chip or for the next"),
    msg("time is up"),
    msg("{name} has 15 and is safe"),
    msg("{name} keeps every chip"),
    msg("{points} would pass 100"),
]
