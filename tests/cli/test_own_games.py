import json

import pytest
from click.testing import CliRunner

from companion.cli import main
from companion.games import all_games
from companion.games.own import guard, loading
from tests.own_games import AFTER_THE_THROW, CASES, EXAMPLE, with_line, write


@pytest.fixture
def run(tmp_path):
    def run(*arguments, **more):
        return CliRunner().invoke(main, [*arguments, "--data-dir", str(tmp_path)], **more)

    return run


def test_the_first_game_is_the_manuals_example_and_passes_its_check(run, tmp_path):
    assert run("new-game", "Doubles").exit_code == 0
    assert (tmp_path / "games/doubles.py").read_text() == EXAMPLE
    assert (tmp_path / "games/doubles.txt").read_text() == CASES
    checked = run("check-game", "--games", "20")
    assert (checked.exit_code, checked.output) == (0, "doubles.py: no fault. Cases: 1. Random games: 20.\n")


def test_a_first_game_takes_any_name_and_the_place_of_nothing(run, tmp_path):
    assert run("new-game", 'Åsa\'s "$6"', "spel").exit_code == 0
    assert run("check-game", "asas-6-spel.py", "--games", "1").exit_code == 0
    draft = write(tmp_path, "half written", "draft.py")
    for name, cause in {"Pig": "is taken by Pig", "Draft": "is there already", "../..": "a letter"}.items():
        refused = run("new-game", name)
        assert (refused.exit_code, cause in refused.output) == (1, True)
    assert draft.read_text() == "half written"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_the_commands_know_an_own_game_however_it_was_saved(encoding, run, tmp_path):
    write(tmp_path, EXAMPLE.replace('sv="Doubles"', 'sv="Två"').replace("\n", "\r\n"), encoding=encoding)
    assert json.loads(run("games", "--json").stdout.splitlines()[-1])["names"]["sv"] == "Två"
    replayed = run("replay", "--json", "-", input="game två\nplayers Ann, Bo\nroll 3 3")
    assert json.loads(replayed.stdout)["scores"] == {"Ann": 6, "Bo": 0}
    assert "doubles" not in all_games()


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (with_line("if a"), f"line {AFTER_THE_THROW}: SyntaxError"),
        ("\nimport dise", "line 2: ModuleNotFoundError"),
        ("\nraise SystemExit", "line 2: SystemExit"),
        ("\ninput()", "line 2: The rules may only await the table"),
        ("", "line 1: A file must have one game"),
        (EXAMPLE.replace('id="doubles"', 'id="pig"'), "line 6: The id “pig” is taken by Pig."),
        (EXAMPLE, "line 6: The id “doubles” is taken by Doubles."),
        (EXAMPLE.replace("dice=2", 'dice="2"'), "line 6: A value is of the wrong kind"),
        (EXAMPLE.replace("await ", ""), f"line {AFTER_THE_THROW - 1}: TypeError"),
    ],
    ids=lambda text: text[:30],
)
@pytest.mark.filterwarnings("ignore:coroutine .* was never awaited")
def test_a_broken_file_is_named_with_its_line_and_harms_no_other(text, fault, run, tmp_path):
    write(tmp_path)
    write(tmp_path, text, "mine.py")
    listed, checked = run("games"), run("check-game", "--games", "1")
    assert (listed.exit_code, checked.exit_code) == (0, 1)
    assert all(words in listed.output for words in (f"mine.py, {fault}", "doubles", "yatzy"))
    assert all(words in checked.output for words in (f"mine.py, {fault}", "doubles.py: no fault"))


@pytest.mark.parametrize(
    "loop", ["while True: pass", "while True:\n    try:\n        x = 1\n    except:\n        pass"]
)
def test_a_file_that_loops_as_it_is_loaded_is_stopped(loop, run, tmp_path, monkeypatch):
    monkeypatch.setattr(loading, "SECONDS_TO_LOAD", guard.MOST_SECONDS / 10)
    write(tmp_path, loop)
    assert "Does a loop never end?" in run("games").output


@pytest.mark.parametrize(
    ("code", "fault"),
    [
        ("1 / (a + b - 12)", f"line {AFTER_THE_THROW}: ZeroDivisionError"),
        ("table.award(player, a / 2, msg('half'))", "is not a whole number"),
        ("table.announce('plain')", "Write a text as msg"),
        ("table.announce(msg('{whose}'))", "Each name in curly brackets"),
        ("import random; table.award(player, random.randrange(9**9), msg('luck'))", "Use no randomness"),
        ("if a == 6: return player", "The rules must return who won"),
    ],
)
def test_random_play_finds_a_fault(code, fault, run, tmp_path):
    write(tmp_path, with_line(code))
    checked = run("check-game", "doubles")
    assert (checked.exit_code, fault in checked.output) == (1, True), checked.output


def test_a_case_that_does_not_hold_is_named_with_its_line(run, tmp_path):
    write(tmp_path)
    write(
        tmp_path, CASES.replace("scores 8 0", "scores 9 0", 1).replace("\n", "\r\n"), "doubles.txt", "utf-16"
    )
    assert run("check-game").output == "doubles.txt, line 3: Expected “scores 9 0”, and found “8 0”.\n"
