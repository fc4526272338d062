"""The Swedish and Norwegian names by which Yatzy boxes may also be picked."""

from companion.referee.moves import Move, Pick

_NAMES = {
    "ones": "ettor enere",
    "twos": "tvåor toere",
    "threes": "treor treere",
    "fours": "fyror firere",
    "fives": "femmor femmere",
    "sixes": "sexor seksere",
    "pair": "ett-par par",
    "two-pairs": "två-par tvåpar to-par",
    "three-pairs": "tre-par trepar",
    "three-alike": "tretal triss tre-like",
    "four-alike": "fyrtal fire-like",
    "five-alike": "femtal fem-like",
    "small-straight": "liten-stege liten-straight",
    "large-straight": "stor-stege stor-straight",
    "full-straight": "full-stege",
    "full-house": "kåk hus fullt-hus",
    "tower": "torn tårn",
    "chance": "chans sjanse",
}
TRANSLATIONS: dict[Move, Move] = {
    Pick(name): Pick(box) for box, names in _NAMES.items() for name in names.split()
}
