import json

from click.testing import CliRunner

from companion.cli import main


def test_json_has_a_line_for_each_game():
    lines = CliRunner().invoke(main, ["games", "--json"]).stdout.splitlines()
    games = {game["id"]: game for game in map(json.loads, lines)}
    assert len(games) == len(lines) == 67
    assert [games["pig"][key] for key in ("name", "dice", "players")] == ["Pig", 1, [2, 12]]
    assert games["pig"]["options"] == {
        "goal": {"default": 100, "min": 10, "max": 1000},
        "lose": {"default": "turn", "choices": ["turn", "all"]},
    }


def test_the_list_for_people_cuts_no_id_short():
    listing = CliRunner().invoke(main, ["games"], env={"COLUMNS": "80"}).stdout
    assert "dangerous-twos-fives" in listing
    assert "…" not in listing
