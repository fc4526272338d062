"""Writes and reads a transcript's comments, which hold facts about the game that the referee ignores."""

import re

from msgspec.structs import replace

from companion.messages import Refusal
from companion.referee.game import Setup
from companion.referee.text import decoded, folded
from companion.referee.transcripts import BadLine
from companion.robots.levels import Level
from companion.store.records import Company, GameRecord
from companion.table.game.company import company_for
from companion.table.history.dates import day_in

SIMULATED, ENDED_EARLY, LEFT_OUT = "simulated", "ended early", "left out of the wins"
REAL_DICE = "real dice for the robots"

_ROBOT = re.compile(r"robot (\w+) ?: ?(.+)")
_DATE = re.compile(r"(?:date|datum|dato)(?![a-z]):? ?(.+)")


def comments_on(game: GameRecord) -> str:
    comments = {
        SIMULATED: game.simulated,
        f"date {game.date}": True,
        ENDED_EARLY: game.ended_early,
        LEFT_OUT: game.left_out,
        **{f"robot {robot.level}: {robot.name}": True for robot in game.company.robots},
        REAL_DICE: game.company.real_dice,
    }
    return "".join(f"# {comment}\n" for comment, holds in comments.items() if holds)


def with_comments(game: GameRecord, transcript: bytes) -> GameRecord:
    comments = _comments_in(transcript)
    return replace(
        game,
        date=date_in(transcript) or game.date,
        simulated=SIMULATED in comments,
        ended_early=ENDED_EARLY in comments and not game.state["over"],
        left_out=LEFT_OUT in comments,
    )


def company_in(transcript: bytes, setup: Setup) -> Company:
    """The robots that a transcript's comments name. One with an unknown level or player is ignored."""
    comments, players = _comments_in(transcript), {folded(name): name for name in setup.players}
    said = [found.groups() for comment in comments if (found := _ROBOT.fullmatch(comment))]
    robots = {players[name]: level for level, name in said if name in players and level in list(Level)}
    return company_for(setup, robots, real_dice=REAL_DICE in comments)


def date_in(transcript: bytes) -> str | None:
    for comment, line in _comments_in(transcript).items():
        try:
            if (found := _DATE.fullmatch(comment)) and (day := day_in(found[1])):
                return day.isoformat()
        except Refusal as refusal:
            raise BadLine(line, refusal.message) from refusal
    return None


def _comments_in(transcript: bytes) -> dict[str, int]:
    """The comments that stand on a line of their own, each with the number of its first line."""
    comments: dict[str, int] = {}
    for number, line in enumerate(decoded(transcript).splitlines(), 1):
        before, sign, comment = line.partition("#")
        if sign and not before.strip():
            comments.setdefault(folded(comment), number)
    return comments
