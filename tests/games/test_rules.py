"""Plays the cases in `rules/`, one file a game. docs/adding-a-game.md describes their form."""

import re
from gettext import NullTranslations
from pathlib import Path

import pytest

from companion.games import all_games
from companion.referee.notation import parse_move
from companion.referee.prompts import IllegalMove
from companion.referee.referee import Referee
from companion.wording import Wording

FILES = sorted(Path(__file__).with_name("rules").glob("*.txt"))
words = Wording(NullTranslations())


def cases():
    for file in FILES:
        for case in re.split("^## ", file.read_text(encoding="utf-8"), flags=re.MULTILINE)[1:]:
            title, *lines = case.strip().splitlines()
            yield pytest.param(file.stem, lines, id=f"{file.stem}: {title}")


def test_every_game_has_cases_and_one_of_them_reaches_the_end():
    assert {file.stem for file in FILES if "winners" in file.read_text(encoding="utf-8")} == set(all_games())


@pytest.mark.parametrize(("game", "lines"), list(cases()))
def test_rule(game, lines):
    assert "#" in lines[-1], "a case ends with what it expects"
    players = next((line.split(" ", 1)[1] for line in lines if line.startswith("players")), "Ann, Bo")
    options = dict(line.split()[1:] for line in lines if line.startswith("option"))
    referee = Referee(all_games()[game].set_up(players.split(","), options))
    for line in lines:
        if not line.startswith(("players", "option")):
            play(referee, line)


def play(referee, line):
    times, moves, expected = re.fullmatch(r"(?:(\d+) × )?([^#]+)(?:# (.+))?", line).groups()
    if expected == "refused":
        with pytest.raises(IllegalMove):
            referee.play(parse_move(moves))
        return
    for move in moves.split(";") * int(times or 1):
        referee.play(parse_move(move))
    for expectation in expected.split(", ") if expected else []:
        what, value = expectation.split(" ", 1)
        if what == "says":
            assert value in last_said(referee), line
        else:
            assert value in observed(referee)[what], line


def last_said(referee):
    events = referee.calls[-1].events
    return " ".join(words(said) for event in events for said in (event.sentence(), event.reason()) if said)


def observed(referee):
    """For each word that starts an expectation, the list of what may follow it."""
    state, table = referee.state(), referee.table
    notes = {"table": table.note} | {player.name: player.note for player in table.players}
    return {
        "scores": [" ".join(map(str, state["scores"].values()))],
        "pot": [str(state["pot"])],
        "turn": [state["turn"]],
        "dice": [str(state["dice"])],
        "throws-left": [str(table.throws_left)],
        "needs": [table.need and words(table.need)],
        "at-stake": [referee.prompt and referee.prompt.risk and str(referee.prompt.risk.points)],
        "winners": [" ".join(state["winners"])],
        "losers": [referee.outcome and " ".join(player.name for player in referee.outcome.losers)],
        "note": [f"{whose} {words(note)}" if note else whose for whose, note in notes.items()],
    }
