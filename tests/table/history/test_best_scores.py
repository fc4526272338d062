from random import Random

import pytest
from msgspec.structs import replace

from companion.games import find_game
from companion.table.history.best_scores import best_scores
from tests.rig import random_game

STANDARD = ("free", 50, 63, "whole")  # The settings of Yatzy.


def result(game, scores, **changes):
    record, _ = random_game(find_game(game), Random(1))
    return replace(record, players=list(scores), state={**record.state, "scores": scores}, **changes)


def bests(*records):
    contests = best_scores(enumerate(records, 1))
    return {(each.settings, each.solo): [best[:3] for best in found] for each, found in contests.items()}


def test_each_player_has_one_best_and_the_first_to_reach_it_keeps_it():
    games = [result("yatzy", scores) for scores in ({"Ann": 200, "Bo": 250}, {"ann": 250, "Bo": 250})]
    assert bests(*games) == {(STANDARD, False): [("Bo", 250, 1), ("ann", 250, 2)]}


def test_low_is_best_where_the_fewest_win():
    games = [result("bluff-1", scores) for scores in ({"Ann": 9, "Bo": 11}, {"Ann": 16, "Bo": 4})]
    assert bests(*games) == {((10,), False): [("Bo", 4, 2), ("Ann", 9, 1)]}


def test_solo_play_and_other_options_have_records_of_their_own():
    games = [result("luck", {"Ann": 10 * n, "Bo": 0}, options={"rounds": n}) for n in (3, 10)]
    games += [result("yatzy", scores) for scores in ({"Ann": 300}, {"Ann": 200, "Bo": 100})]
    records = {contest: found[0][1] for contest, found in bests(*games).items()}
    assert records == {((3,), False): 30, ((10,), False): 100, (STANDARD, True): 300, (STANDARD, False): 200}


@pytest.mark.parametrize("game", ["hit-twelve", "lcr", "louse", "martinetti", "flush"])
def test_a_score_that_means_nothing_is_no_record(game):
    assert bests(result(game, {"Ann": 0, "Bo": 9})) == {}


@pytest.mark.parametrize("mark", ["simulated", "left_out", "deleted"])
def test_a_game_that_does_not_count_sets_no_record(mark):
    assert bests(result("luck", {"Ann": 90, "Bo": 0}, **{mark: True})) == {}
