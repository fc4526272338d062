"""Applies a game's rules to moves. No I/O, no clock, and no randomness but what is handed in.

This module exports the names that games are written with.
"""

from companion.messages import Message, msg, nmsg
from companion.referee.blurbs import Blurb, Example
from companion.referee.boards import (
    BettingLayout,
    Checklist,
    Cups,
    Drawing,
    Fields,
    Race,
    Ring,
    ScoreSheet,
    Throws,
    Tiles,
    Track,
    Unit,
)
from companion.referee.game import Kind, Names, Strategy, game
from companion.referee.moves import FACES, Dice
from companion.referee.options import Number, Only, Preset, Variant
from companion.referee.prompts import Risk
from companion.referee.seats import Player, has_any
from companion.referee.table import Outcome, Table

__all__ = [
    "FACES",
    "BettingLayout",
    "Blurb",
    "Checklist",
    "Cups",
    "Dice",
    "Drawing",
    "Example",
    "Fields",
    "Kind",
    "Message",
    "Names",
    "Number",
    "Only",
    "Outcome",
    "Player",
    "Preset",
    "Race",
    "Ring",
    "Risk",
    "ScoreSheet",
    "Strategy",
    "Table",
    "Throws",
    "Tiles",
    "Track",
    "Unit",
    "Variant",
    "game",
    "has_any",
    "msg",
    "nmsg",
]
