import json

import pytest
from click.testing import CliRunner

from companion.cli import main

PIG = "game pig\nplayers Ann, Bo\noption goal 10\n"


@pytest.fixture
def advise(tmp_path):
    def advise(*transcripts, flags=("--json",)):
        files = [tmp_path / f"{number}.txt" for number in range(len(transcripts))]
        for file, transcript in zip(files, transcripts, strict=True):
            file.write_bytes(transcript.encode("utf-16"))
        return CliRunner().invoke(main, ["advise", *flags, "--data-dir", str(tmp_path), *map(str, files)])

    return advise


def test_each_file_gets_a_move_or_an_error(advise):
    result = advise(PIG, PIG + "stop", PIG + "roll 6\nroll 6", "game louse\nplayers A, B\npick 1\npick 2")
    opening, illegal, over, louse = map(json.loads, result.stdout.splitlines())
    assert (opening["move"], round(opening["worth"], 4)) == ("roll", 0.7094)
    assert illegal["line"] == 4
    assert over["error"] == "The game is over."
    assert (louse["move"], louse["worth"]) == ("roll", None)
    assert result.exit_code == 1


def test_pig_for_three_has_no_worth(advise):
    assert json.loads(advise(PIG.replace("Bo", "Bo, Cy")).stdout)["worth"] is None


def test_people_are_told_why(advise):
    said = advise("game yatzy\nplayers Ann\noption order forced\nroll 1 1 3 4 6", flags=()).stdout
    assert "Ann: keep 1 1. Aim for " in said
    assert "Next best: " in said
