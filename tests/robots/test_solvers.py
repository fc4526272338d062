"""Each solver against a known figure, or against plain recursion through the referee itself."""

from collections import Counter
from functools import cache
from itertools import combinations, product
from random import Random
from statistics import fmean

import numpy as np
import pytest

from companion.games.farkle import Scoring
from companion.referee.moves import FACES, Keep, Pick, Roll
from companion.referee.referee import Referee
from companion.robots.advice import THROW
from companion.robots.choices import candidates
from companion.robots.strategy import Position, strategy_for


@cache
def throws_of(dice):
    counts = Counter(tuple(sorted(throw)) for throw in product(FACES, repeat=dice))
    return [(throw, count / 6**dice) for throw, count in counts.items()]


def test_american_yatzy_has_its_known_optimum(advice):
    """Yatzy's takes twice as long, and is in the benchmarks."""
    assert round(advice("american-yatzy", players="Ann").worth, 4) == 254.5877


def test_pig_has_its_known_optimum(advice):
    assert round(advice("pig").worth, 4) == 0.5306


@pytest.mark.parametrize("lose", ["turn", "all"])
def test_pig_agrees_with_value_iteration(game_after, lose):
    goal = 14
    states = [(i, j, k) for i in range(goal) for j in range(goal) for k in range(goal - i)]
    chances = dict.fromkeys(states, 0.5)
    for _ in range(60):
        for i, j, k in reversed(states):
            one = 1 - chances[j, 0 if lose == "all" else i, 0]
            throwing = (one + sum(chances.get((i, j, k + face), 1) for face in range(2, 7))) / 6
            chances[i, j, k] = max(throwing, 1 - chances[j, i + k, 0] if k else 0)
    solution = strategy_for(game_after("pig", goal=goal, lose=lose).setup).solution
    assert solution == pytest.approx(np.array([chances[i, j, 0] for i in range(goal) for j in range(goal)]))


def test_pig_holds_by_the_scores(advice):
    assert advice("pig", "roll 6; roll 6; roll 6; roll 2").move == THROW  # The published policy holds at 21.
    assert str(advice("pig", "roll 6; roll 6; roll 6; roll 3").move) == "stop"
    behind = "roll 6;" * 16 + "stop;" + "roll 6;" * 8
    assert advice("pig", behind).move == THROW


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("yatzy", {"order": "forced", "threshold": 42}),
        ("yatzy", {"bonus": 0}),
        ("american-yatzy", {"order": "forced", "bonus": 200, "threshold": 5}),
        ("american-yatzy", {"threshold": 126}),
    ],
)
def test_every_worth_on_a_sheet_is_that_of_what_the_referee_lets_follow(game_after, game, options):
    """Five alike come often here, so that jokers do. The game ends on the last worth."""
    referee, rng = game_after(game, players="Ann", **options), Random(2)
    strategy = strategy_for(referee.setup)

    def worth_after(move):
        after = Referee(referee.setup, [*referee.moves, move])
        return strategy.advise(Position(after, rng)).worth if after.prompt else after.table.players[0].score

    while prompt := referee.prompt:
        worths = strategy.advise(Position(referee, rng)).worths
        assert set(worths) == set(candidates(prompt))
        if not prompt.throwing:
            some = [move for move in worths if isinstance(move, Pick)] + rng.sample(list(worths), 1)
            assert [worths[move] for move in some] == pytest.approx(list(map(worth_after, some)))
        elif (dice := prompt.throwing.count) < 3 or (dice == 5 and referee.table.round in (2, 9, 13)):
            expected = sum(share * worth_after(Roll(throw)) for throw, share in throws_of(dice))
            assert worths[THROW] == pytest.approx(expected)
        if prompt.throwing and rng.random() < 0.6:
            referee.play(Roll((rng.choice([*prompt.aside[:1]] or FACES),) * prompt.throwing.count))
        else:
            referee.play(Pick("yatzy") if prompt.allows(Pick("yatzy")) else prompt.sample(rng))


def test_maxi_yatzy_is_estimated_and_says_so(advice):
    forced = {"players": "Ann", "order": "forced", "saving": "no"}
    assert not advice("maxi-yatzy", **forced).is_exact
    assert advice("maxi-yatzy", "roll 1 1 1 2 5 6", **forced).move == Keep((1, 1, 1))


@pytest.mark.parametrize("options", [{}, {"opening": 0, "ones": 325, "alike": "fixed", "triplets": 2500}])
def test_a_turn_of_farkle_agrees_with_plain_recursion(game_after, advice, options):
    settings = dict(game_after("farkle", **options).setup.options)
    opening = settings.pop("opening")
    scoring = Scoring(
        **{name: to for name, to in settings.items() if name not in ("goal", "least", "penalty")}
    )
    kinds = {dice: Counter() for dice in FACES}
    for dice in FACES:
        for throw, share in throws_of(dice):
            kinds[dice][
                frozenset((dice - len(keep) or 6, gain) for keep, gain in scoring.keeps(throw).items())
            ] += share

    @cache
    def throwing(points, dice):
        return sum(
            share * max((best(points + gain, left) for left, gain in ways), default=0)
            for ways, share in kinds[dice].items()
        )

    def best(points, dice):
        return points if points > 8000 else max(points * (points >= opening), throwing(points, dice))

    assert advice("farkle", **options).worth == pytest.approx(throwing(0, 6), abs=0.05)


def test_farkle_fears_a_third_farkle(advice):
    farkles, throw = "roll 2 2 3 3 4 6;" * 4, "roll 1 2 3 3 4 6; keep 1; roll 5 2 3 3 4"
    rules = {"opening": 0, "penalty": 2000}
    assert isinstance(advice("farkle", throw, **rules).move, Keep)
    assert str(advice("farkle", farkles + throw, **rules).move) == "stop"


def test_farkle_plays_the_last_round_to_win(advice):
    reached, rules = "roll 1 1 1 1 2 3; stop;", {"goal": 2000, "opening": 0}
    assert isinstance(advice("farkle", reached + "roll 6 6 6 6 5 2", **rules).move, Keep)
    assert str(advice("farkle", "roll 6 6 6 6 5 2", **rules).move) == "stop"
    assert str(advice("farkle", reached + "roll 1 1 1 1 5 5", **rules).move) == "stop"
    assert isinstance(advice("farkle", "roll 1 1 1 1 5 5", opening=0).move, Keep)


def test_a_turn_of_shut_the_box_costs_what_trying_every_way_gives(advice):
    @cache
    def cost(tiles):
        throws = list(product(range(1, 7), repeat=1 if sum(tiles) <= 6 else 2))
        subsets = [set(some) for size in range(1, len(tiles) + 1) for some in combinations(tiles, size)]
        after = ([cost(tiles - some) for some in subsets if sum(some) == sum(throw)] for throw in throws)
        return sum(min(costs, default=sum(tiles)) for costs in after) / len(throws)

    whole = frozenset(range(1, 10))
    assert advice("shut-the-box").worth == pytest.approx(-cost(whole))
    worths = advice("shut-the-box", "roll 6 3; pick 9; roll 2 4").worths
    assert {str(move): worth for move, worth in worths.items()} == pytest.approx(
        {
            f"pick {'+'.join(map(str, some))}": -cost(whole - {9, *some})
            for some in [(6,), (1, 5), (2, 4), (1, 2, 3)]
        }
    )


@pytest.mark.parametrize("lives", [30, 2])
def test_a_turn_of_thirty_costs_what_trying_every_keep_gives(advice, lives):
    @cache
    def loss(kept, dice):
        if not dice:
            return min(lives, max(0, 30 - kept))
        return fmean(
            min(
                loss(kept + sum(some), dice - size)
                for size in range(1, dice + 1)
                for some in combinations(throw, size)
            )
            for throw in product(range(1, 7), repeat=dice)
        )

    worths = advice("thirty", "roll 6 6 1 1 1 1; keep 6 6; roll 5 4 4 2", lives=lives).worths
    for move, worth in worths.items():
        kept = getattr(move, "dice", (5, 4, 4, 2))
        assert worth == pytest.approx(-loss(12 + sum(kept), 4 - len(kept)))
    assert len(worths) == 11


def test_in_thirty_a_safe_total_is_risked_only_where_nothing_can_be_lost(advice):
    assert str(advice("thirty", "roll 6 6 6 6 6 1").move) == "keep 6 6 6 6 6"
    assert str(advice("thirty", "roll 6 6 6 4 4 4").move) == "stop"


def test_farkle_is_played_for_the_least_bank(advice):
    lax, strict = (advice("farkle", opening=0, least=least).worth for least in (0, 1000))
    assert strict == pytest.approx(advice("farkle", opening=1000).worth)
    assert strict < lax
