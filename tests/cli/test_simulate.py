import json

import pytest
from click.testing import CliRunner

from companion.cli import main


def simulate(arguments):
    return CliRunner().invoke(main, ["simulate", *arguments.split()])


def test_ties_are_split_and_throws_counted():
    result = json.loads(simulate("luck --players 3 --games 50 --seed 1 --json").stdout)
    assert len(result["wins"]) == 3
    assert sum(result["wins"]) == pytest.approx(1)
    assert result["mean_rolls"] == 30
    assert result["moves_per_second"] > 0


def test_the_seed_decides_the_games():
    first, again, other = (
        json.loads(simulate(f"pig --games 20 --seed {seed} --json").stdout)["mean_rolls"]
        for seed in (1, 1, 2)
    )
    assert first == again != other


def test_people_get_a_line_a_seat():
    assert simulate("yatzy --games 1").stdout.startswith("Seat 1 wins 100.00%\n")


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        ("chess", 1, "No game is called"),
        ("fish --players 5", 1, "2 to 4 players"),
        ("pig --players 99999999999", 1, "2 to 12 players"),
        ("pig --games 0", 2, "--games"),
    ],
)
def test_what_cannot_be_played_is_refused(arguments, status, cause):
    result = simulate(arguments)
    assert result.exit_code == status
    assert cause in result.output


def test_just_the_dice_is_refused_since_it_would_never_end():
    result = simulate("just-the-dice")
    assert result.exit_code == 1
    assert "no end" in result.output


def test_robots_take_the_seats_in_order_and_the_seed_still_decides(tmp_path):
    arguments = f"six-aces --robots random,best,easy --games 10 --seed 1 --json --data-dir {tmp_path}"
    first, again = (json.loads(simulate(arguments).stdout)["mean_scores"] for _ in range(2))
    assert first == again
    assert first[1] > first[2] > first[0]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [("--robots best,clever", "“clever” is no robot’s level"), ("--players 3 --robots easy,good", "3 seats")],
)
def test_wrong_robots_are_refused(arguments, cause):
    result = simulate(f"pig {arguments}")
    assert result.exit_code == 1
    assert cause in result.output
