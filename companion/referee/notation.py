"""Parses a typed line into a move."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from companion.messages import Refusal, msg
from companion.referee.moves import (
    Add,
    Believe,
    Bet,
    Challenge,
    Cover,
    Join,
    Keep,
    Leave,
    Move,
    Pass,
    Pick,
    Roll,
    Say,
    Sit,
    Solve,
    Stop,
)
from companion.referee.seats import checked_name
from companion.referee.text import folded, tidied

LONGEST_MOVE = 200

_FACES_ONLY = str.maketrans({"•": ".", "·": ".", "…": "...", " ": "", ",": ""})
_VERB = re.compile("^([A-Za-z]*):? ?")
_SEAT_AND_NAME = re.compile("([0-9]+)[:,]? (.+)")
_SUM = r"\d+(?: ?\+ ?\d+)+"
_TIMES = str.maketrans("x·", "**")


class InvalidMove(Refusal):
    """A line that is not a move in any game."""


class Form(NamedTuple):
    """A verb's syntax: the pattern that may follow it, and how to build the move from its groups."""

    example: str
    pattern: str
    build: Callable[..., Move]


def _roll(faces: str) -> Roll:
    shown = faces.translate(_FACES_ONLY).upper()
    return Roll(tuple([int(face) if face.isdigit() else face for face in shown]))


def _pick(choice: str) -> Pick:
    if re.fullmatch(_SUM, choice):
        return Pick(_sorted_sum(choice))
    return Pick("*" if choice in ("x", "·") else re.sub("[ _-]+", "-", choice))


def _say(claim: str) -> Say:
    count, times, face = claim.translate(_TIMES).partition("*")
    return Say(f"{int(count)}x{int(face)}" if times else _sorted_sum(claim))


def _sorted_sum(text: str) -> str:
    return "+".join(map(str, _sorted_numbers(r"\d+", text)))


def _sorted_numbers(pattern: str, text: str) -> tuple[int, ...]:
    return tuple(sorted(map(int, re.findall(pattern, text))))


_FORMS = {
    # A dot that touches a digit is a full stop or a decimal point, and must not be taken for a die.
    "roll": Form("roll 4 5 1", r"(?!.*(?:\d[.…]|\.\d))(?=.*[^ ,])([\dlcrw.•·… ,]+)", _roll),
    "keep": Form("keep 6 6", r"([\d ,]*)", lambda dice: Keep(_sorted_numbers(r"\d", dice))),
    "stop": Form("stop", "", Stop),
    "pick": Form("pick 4", "(.+)", _pick),
    "bet": Form("bet 3 on 7", r"(\d+)(?: ?on ?(\w+))?", lambda stake, on: Bet(int(stake), on or "")),
    "pass": Form("pass", "", Pass),
    "cover": Form("cover 2 3", r"(\d[\d ,]*)", lambda seats: Cover(_sorted_numbers(r"\d+", seats))),
    "say": Form("say 4+4", r"(\d+(?: ?[+*x·] ?\d+)?)", _say),
    "believe": Form("believe", "", Believe),
    "challenge": Form("challenge 3", r"(\d+)?", lambda seat: Challenge(int(seat) if seat else None)),
    "solve": Form(
        "solve (6-2)*3", r"([-+*/()x·\d ]+)", lambda expression: Solve(expression.translate(_TIMES))
    ),
    "add": Form("add 5 to 2", r"([-+]?\d+) to (\d+)", lambda points, seat: Add(int(points), int(seat))),
    "leave": Form("leave 2", r"(\d+)", lambda seat: Leave(int(seat))),
}


@lru_cache(maxsize=4096)  # A long game repeats a few hundred lines.
def parse_move(line: str) -> Move:
    line = tidied(line)
    if len(line) > LONGEST_MOVE:
        raise InvalidMove(msg("A move has at most {limit} characters.", limit=LONGEST_MOVE))
    verb, details = split_verb(line)
    if verb == "join":
        return Join(checked_name(details))
    if verb == "sit":
        if not (seat_and_name := _SEAT_AND_NAME.fullmatch(details)):
            raise _unreadable(line, "sit 2 Di")
        return Sit(int(seat_and_name[1]), checked_name(seat_and_name[2]))
    if verb not in _FORMS:
        verbs = ", ".join([*_FORMS, "join", "sit"])
        raise InvalidMove(
            msg("“{line}” is not a move. A move begins with one of: {verbs}.", line=line, verbs=verbs)
        )
    form = _FORMS[verb]
    if not (match := re.fullmatch(form.pattern, folded(details), re.ASCII)):
        raise _unreadable(line, form.example)
    return form.build(*match.groups())


def _unreadable(line: str, example: str) -> InvalidMove:
    return InvalidMove(msg("“{line}” cannot be read. Write it like “{example}”.", line=line, example=example))


def split_verb(line: str) -> tuple[str, str]:
    """The first word of a tidied line in lower case, and the rest as it was typed."""
    _, verb, details = _VERB.split(line, maxsplit=1)
    return verb.lower(), details
