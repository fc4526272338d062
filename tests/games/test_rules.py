"""Plays the cases in `rules/`, one file a game. docs/adding-a-game.md describes their form."""

from pathlib import Path

import pytest

from companion.games import all_games, find_game
from companion.referee.cases import cases_in, check_case

FILES = sorted(Path(__file__).with_name("rules").glob("*.txt"))


def cases():
    for file in FILES:
        for case in cases_in(file.read_text(encoding="utf-8")):
            yield pytest.param(file.stem, case, id=f"{file.stem}: {case.title}")


def test_every_game_has_cases_and_one_of_them_reaches_the_end():
    assert {file.stem for file in FILES if "winners" in file.read_text(encoding="utf-8")} == set(all_games())


@pytest.mark.parametrize(("game", "case"), list(cases()))
def test_rule(game, case):
    check_case(find_game(game), case)
