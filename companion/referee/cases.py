"""A game's cases: short transcripts, whose comments say what must hold after each line."""

import re
from gettext import NullTranslations
from typing import NamedTuple

from companion.messages import Refusal, msg
from companion.referee.game import Game
from companion.referee.notation import parse_move, split_verb
from companion.referee.prompts import IllegalMove
from companion.referee.referee import Referee
from companion.referee.text import tidied
from companion.referee.transcripts import BadLine, errors_at
from companion.wording import Wording

_LINE = re.compile(r"(?:(\d+) ?[×x] ?)?([^#]*)#? ?(.*)")
_words = Wording(NullTranslations())


class Case(NamedTuple):
    title: str
    line: int
    lines: list[tuple[int, str]]


def cases_in(text: str) -> list[Case]:
    cases = []
    for number, line in enumerate(map(tidied, text.splitlines()), 1):
        if line.startswith("##"):
            cases.append(Case(line.lstrip("# "), number, []))
        elif line and not line.startswith("#"):
            if not cases:
                raise BadLine(number, msg("A line like “{example}” must come here.", example="## A title"))
            cases[-1].lines.append((number, line))
    return cases


def check_case(game: Game, case: Case) -> None:
    """Plays a case. The first line that does not hold raises `BadLine`."""
    if not (case.lines and "#" in case.lines[-1][1]):
        raise BadLine(case.line, msg("A case must end with what it expects, as in “# scores 8 0”."))
    players, options, moves = "Ann, Bo", {}, []
    for number, line in case.lines:
        verb, details = split_verb(line.partition("#")[0])
        if verb == "players":
            players = details
        elif verb == "option":
            with errors_at(number):
                name, setting = game.setting(*split_verb(details))
            options[name] = setting
        else:
            moves.append((number, line))
    with errors_at(case.line):
        referee = Referee(game.set_up(players.split(","), options))
    for number, line in moves:
        with errors_at(number):
            _play(referee, line)


def _play(referee: Referee, line: str) -> None:
    parts = _LINE.fullmatch(line)
    assert parts
    times, moves, expected = parts.groups()
    if expected == "refused":
        _expect_a_refusal(referee, moves)
        return
    for move in moves.split(";") * int(times or 1):
        referee.play(parse_move(move))
    for expectation in expected.split(", ") if expected else []:
        what, _, value = expectation.partition(" ")
        if (found := _observed(referee).get(what)) is None:
            raise Refusal(msg("“{word}” is none of {known}.", word=what, known=list(_observed(referee))))
        if not (value and value in (found[0] if what == "says" else found)):
            raise Refusal(
                msg("Expected “{expected}”, and found “{found}”.", expected=expectation, found=found)
            )


def _expect_a_refusal(referee: Referee, move: str) -> None:
    try:
        referee.play(parse_move(move))
    except IllegalMove:
        return
    raise Refusal(msg("The move was not refused."))


def _observed(referee: Referee) -> dict[str, list[str]]:
    """For each word that starts an expectation, the list of what may follow it."""
    state, table, prompt, outcome = referee.state(), referee.table, referee.prompt, referee.outcome
    notes = {"table": table.note} | {player.name: player.note for player in table.players}
    said = (part for event in referee.calls[-1].events for part in (event.sentence(), event.reason()) if part)
    return {
        "scores": [" ".join(map(str, state["scores"].values()))],
        "pot": [str(state["pot"])],
        "turn": [state["turn"] or ""],
        "dice": [str(state["dice"])],
        "throws-left": [str(table.throws_left)],
        "needs": [_words(table.need or "")],
        "at-stake": [str(prompt.risk.points) if prompt and prompt.risk else ""],
        "winners": [" ".join(state["winners"])],
        "losers": [" ".join(player.name for player in outcome.losers) if outcome else ""],
        "note": [f"{whose} {_words(note)}" if note else whose for whose, note in notes.items()],
        "says": [" ".join(map(_words, said))],
    }
