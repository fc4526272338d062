"""Figures that are known from outside, reached through the real games."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import sqrt
from random import Random

import pytest

from companion.games import find_game
from companion.referee import FACES
from companion.referee.moves import Bet, Cover, Roll, Stop
from companion.referee.playouts import simulated
from companion.referee.referee import Referee


def after(game, *moves):
    return Referee(find_game(game).set_up(["Ann", "Bo"]), moves).state()


def throws(dice):
    return [Roll(faces) for faces in product(FACES, repeat=dice)]


def test_the_craps_shooter_wins_244_in_495():
    def gain(*thrown):
        return after("craps", Bet(1), Cover((2,)), *thrown)["scores"]["Ann"] - 20

    def chance_after(first):
        # Throws that decide nothing change nothing, so only those that do are counted.
        gains = Counter([gain(first)] if gain(first) else [gain(first, second) for second in throws(2)])
        return Fraction(gains[1], gains[1] + gains[-1])

    assert sum(map(chance_after, throws(2))) / 36 == Fraction(244, 495)


@pytest.mark.parametrize("face", FACES)
def test_fortuna_loses_17_in_216_of_a_stake(face):
    assert sum(after("fortuna", Bet(1, str(face)), throw)["scores"]["Bo"] - 20 for throw in throws(3)) == -17


def turn_of_holding_at_20(so_far):
    """Each way for Ann's turn to end: its chance, her score, and the moves up to her next turn."""
    chances, paths = Counter({0: 1}), {0: so_far}
    for points, face in product(range(20), FACES):
        if points not in paths:
            continue
        moves = [*paths[points], Roll((face,))]
        if points + face >= 20 and after("pig", *moves)["turn"] == "Ann":
            moves.append(Stop())
        if (state := after("pig", *moves))["turn"] == "Ann":
            chances[points + face] += chances[points] / 6
            paths[points + face] = moves
        else:
            yield chances[points] / 6, state["scores"]["Ann"], None if state["over"] else [*moves, Roll((1,))]


def test_the_first_of_two_who_hold_at_20_wins_pig_5347_in_10000():
    turns, on_score, wins_in_turn = {0: list(turn_of_holding_at_20([]))}, {0: 1}, []
    while sum(on_score.values()) > 1e-9:
        before, on_score, won = on_score, Counter(), 0
        for score, share in before.items():
            for chance, new_score, moves in turns[score]:
                if moves is None:
                    won += share * chance
                    continue
                on_score[new_score] += share * chance
                if new_score not in turns:
                    turns[new_score] = list(turn_of_holding_at_20(moves))
        wins_in_turn.append(won)
    same_turn = sum(chance**2 for chance in wins_in_turn)  # Goes to the first player; the rest is even.
    assert round((1 + same_turn) / 2, 4) == 0.5347


@pytest.mark.parametrize(
    ("chances", "throws_a_game"),
    [([0.3068, 0.3280, 0.3651], 17.52), ([0.2393, 0.2432, 0.2553, 0.2622], 28.95)],
)
def test_left_center_right_has_the_exact_chances_by_seat(chances, throws_a_game):
    games = 8000
    tally = simulated(find_game("lcr").set_up("ABCD"[: len(chances)]), games, Random(1))
    for share, chance in zip(tally.shares, chances, strict=True):
        assert share == pytest.approx(chance, abs=3 * sqrt(chance * (1 - chance) / games))
    # A game's length varies by about 40% of its mean.
    assert tally.mean_rolls == pytest.approx(throws_a_game, rel=3 * 0.4 / sqrt(games))
