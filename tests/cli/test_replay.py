import json

import pytest
from click.testing import CliRunner

from companion.cli import main

PIG = "game pig\nplayers Åsa, Bo\noption goal 10\nroll 4\nstop\nroll 1\nroll 6\n"


@pytest.fixture
def replay(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "good.txt").write_text(PIG, encoding="utf-16")
    (tmp_path / "bad.txt").write_text(PIG.replace("roll 1", "roll 7"), encoding="utf-8")
    return lambda *args, **more: CliRunner().invoke(main, ["replay", *args], **more)


def test_json_is_the_final_state(replay):
    result = replay("--json", "good.txt")
    assert result.exit_code == 0
    assert json.loads(result.stdout) == {
        "file": "good.txt",
        "game": "pig",
        "over": True,
        "turn": None,
        "dice": 0,
        "scores": {"Åsa": 10, "Bo": 0},
        "pot": 0,
        "winners": ["Åsa"],
    }


def test_a_trace_has_the_opening_and_every_move(replay):
    lines = replay("--json", "--trace", "good.txt").stdout.splitlines()
    assert [json.loads(line)["turn"] for line in lines] == ["Åsa", "Åsa", "Bo", "Åsa", None]


def test_files_after_a_bad_one_are_still_read(replay):
    result = replay("--json", "bad.txt", "missing.txt", ".", "good.txt")
    bad, missing, folder, good = map(json.loads, result.stdout.splitlines())
    assert result.exit_code == 1
    assert bad == {"file": "bad.txt", "line": 6, "error": "No die in this game shows “7”. Bo may roll 1 die."}
    assert "cannot be read" in missing["error"]
    assert "cannot be read" in folder["error"]
    assert good["over"]


def test_people_are_told_each_call_and_why(replay):
    assert replay("--trace", "-", input=PIG).stdout.splitlines()[-5:] == [
        "Bo: roll 1",
        "    Bo gains nothing (threw 1)",
        "Åsa: roll 6",
        "    Åsa gains 6 points (banks the turn)",
        "-: Åsa 10, Bo 0. Åsa wins: first to 10.",
    ]


def test_people_are_told_file_line_and_cause(replay):
    assert replay("bad.txt").output.startswith("bad.txt:6: No die in this game shows “7”.")


def test_no_file_is_a_usage_error(replay):
    assert replay().exit_code == 2


def test_a_name_that_looks_like_several_is_warned_of(replay):
    text = "game yatzy\nplayers Ann; Bo\n"
    result = replay("-", input=text)
    assert result.exit_code == 0
    assert "-:2: Warning: “Ann; Bo” is one player." in result.output
    state = json.loads(replay("--json", "-", input=text).stdout)
    assert (state["scores"], [warning["line"] for warning in state["warnings"]]) == ({"Ann; Bo": 0}, [2])


def test_a_name_is_isolated_for_people_and_not_in_json(replay):
    text = PIG.replace("Åsa", "שרה")
    told = replay("--trace", "-", input=text).stdout
    assert told.count("\u2068שרה\u2069") == told.count("שרה") > 3
    *states, error = map(
        json.loads, replay("--json", "--trace", "-", input=text.replace("6", "7")).stdout.splitlines()
    )
    assert states[0]["turn"] == "שרה"
    assert error["error"].endswith(". שרה may roll 1 die.")
