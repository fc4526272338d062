from random import Random

import pytest

from companion.games import all_games, find_game
from companion.referee.moves import Challenge, Say
from companion.referee.referee import Referee
from companion.robots import robot, strategy
from companion.robots.advice import THROW, Measure
from companion.robots.cache import load, load_or_solve
from companion.robots.levels import Level
from companion.robots.review import review_of
from companion.robots.robot import choice_of, thrown
from companion.robots.simulation import played_by, tally_of, wins_from
from companion.robots.strategies.pig import Pig


@pytest.mark.parametrize("game", all_games().values(), ids=all_games())
def test_robots_finish_every_game_at_its_smallest_and_largest_table(game, monkeypatch):
    """With little effort, and nothing solved. The benchmarks do it in earnest."""
    monkeypatch.setattr(strategy, "BEST_EFFORT", 200)
    monkeypatch.setattr(strategy, "GOOD_EFFORT", 100)
    for players in game.players:
        levels = [Level.BEST, Level.EASY, Level.GOOD, *[Level.EASY] * 9]
        assert played_by(levels, game.set_up("ABCDEFGHIJKL"[:players]), Random(1)).outcome
    opening = Referee(game.set_up("ABC"[: game.players[1]]))
    assert sum(wins_from(opening, 1, Random(1)).by_name.values()) == pytest.approx(1)


@pytest.mark.parametrize(
    ("game", "moves", "best"),
    [
        ("multiplication", "roll 6", "pick 6"),
        ("multiplication", "roll 1", "pick 1"),
        ("ship-captain-crew", "roll 6 5 4 6 6", "stop"),
        ("ship-captain-crew", "roll 6 5 4 1 1", "roll"),
        ("thirty-six", "roll 1; roll 2; roll 5; stop", "stop"),
        ("twenty-three", "roll 1 4 6 1", "solve"),
        ("six-aces", "roll 1 2 3 4 5 6", "stop"),
        ("amosa", "".join(f"roll {f} {f} {f} {f} {f};" * 2 for f in range(1, 7)) + "roll 6 6 1 2 3", "stop"),
    ],
)
def test_the_plainly_best_move_is_found(advice, game, moves, best):
    assert str(advice(game, moves).move).startswith(best)


@pytest.mark.parametrize("game", ["pig", "farkle", "chicago-2", "bluff-2"])
def test_a_good_robot_beats_an_easy_one(game):
    assert tally_of([Level.EASY, Level.GOOD], find_game(game).set_up("AB"), 60, Random(1)).shares[1] > 0.6


def test_the_cup_shows_the_dice_that_the_claim_was_made_about(game_after):
    for seed in range(10):
        referee = game_after("bluff-2")
        claim = choice_of(Level.BEST, referee, Random(), seed)
        referee = Referee(referee.setup, [claim, Challenge()])
        assert claim == Say(str(sum(thrown(THROW, referee.prompt, Random(), seed).dice)))


def test_a_robot_does_not_see_under_another_robots_cup(game_after):
    referee = game_after("bluff-2", "say 10")
    assert len({choice_of(Level.BEST, referee, Random(1), seed) for seed in range(50)}) == 1


@pytest.mark.parametrize("level", list(Level))
def test_a_robot_neither_ends_a_timed_game_nor_challenges_for_another(game_after, level):
    timed = game_after("eleven-high", "roll 1 2; roll 1 2", minutes=5)
    bluff = game_after("bluff-1", "say 1+1", players="Ann, Bo, Cy, Di")
    assert len(timed.prompt.offers) == 2
    for seed in range(20):
        assert choice_of(level, timed, Random(seed), 0) == THROW
        assert str(choice_of(level, bluff, Random(seed), 0)) in ("believe", "challenge")


@pytest.mark.parametrize(
    "damage", [lambda _: b"", lambda was: was[:-8], lambda was: was[:99] + b"?" + was[100:]]
)
def test_a_damaged_solution_is_made_again(tmp_path, damage):
    def pig():
        return Pig(find_game("pig"), 10, "turn")

    load_or_solve(pig(), tmp_path)
    [file] = (tmp_path / "solved").iterdir()
    whole = file.read_bytes()
    assert load(pig(), tmp_path)
    file.write_bytes(damage(whole))
    assert not load(pig(), tmp_path)
    load_or_solve(pig(), tmp_path)
    assert file.read_bytes() == whole


def test_only_the_latest_solutions_are_kept_and_a_disk_may_refuse_them(tmp_path):
    for goal in range(10, 22):
        load_or_solve(Pig(find_game("pig"), goal, "all"), tmp_path)
    [file, *others] = (tmp_path / "solved").iterdir()
    assert len(others) == 7
    load_or_solve(pig := Pig(find_game("pig"), 10, "turn"), file)
    assert pig.is_ready


def test_luck_on_a_sheet_is_what_each_throw_added(game_after):
    setup = game_after("yatzy", order="forced").setup
    game, sheet = played_by([Level.BEST, Level.EASY], setup, Random(3)), strategy.strategy_for(setup)
    review, referee, luck = review_of(game, Random()), Referee(setup), {"Ann": 0, "Bo": 0}
    for call in game.calls:
        before = sheet.advise(strategy.Position(referee, Random())).worth
        referee.play(call.move)
        if call.prompt.throwing:
            luck[call.prompt.player.name] += sheet.advise(strategy.Position(referee, Random())).worth - before
    ann, bo = review.accounts.values()
    assert [ann.luck, bo.luck] == pytest.approx(list(luck.values()))
    assert (ann.lost, ann.slips, ann.best_choices) == (0, [], ann.choices)
    assert bo.lost > bo.slips[0].cost >= bo.slips[1].cost >= bo.slips[2].cost > 0
    assert len(bo.slips) == 3


def test_the_general_player_reviews_too(game_after):
    backward = "roll 6; pick 1; roll 1; pick 6; roll 3; pick 3; roll 3; pick 4; roll 2; pick 2; roll 5;"
    forward = "roll 6; pick 6; roll 1; pick 1; roll 3; pick 3; roll 4; pick 4; roll 2; pick 2; roll 5"
    ann, bo = review_of(game_after("multiplication", backward + forward), Random(1)).accounts.values()
    assert [slip.number for slip in ann.slips][:2] in ([2, 4], [4, 2])
    assert ann.lost > bo.lost


def test_a_game_without_choices_is_all_luck(game_after):
    review = review_of(game_after("lcr", "roll 5 5 5; roll 5 5 5", players="Ann, Bo, Cy"), Random())
    assert review.measure is Measure.CHANCE
    assert [account.luck for account in review.accounts.values()] == pytest.approx([-1 / 3, -1 / 3, 2 / 3])


@pytest.mark.parametrize("game", ["meyer", "liars-dice", "shut-the-box", "thirty"])
def test_the_best_robot_beats_a_random_one_from_either_seat(game):
    for seat, levels in enumerate(([Level.BEST, Level.RANDOM], [Level.RANDOM, Level.BEST])):
        assert tally_of(levels, find_game(game).set_up("AB"), 30, Random(1)).shares[seat] > 0.7


def test_a_wild_takes_from_whoever_sits_farthest_away(advice):
    assert str(advice("lcr", "roll 4 1 2", "Ann, Bo, Cy, Di", wild="yes").move) == "pick 3"


@pytest.mark.parametrize(("game", "moves"), [("meyer", "say 62"), ("liars-dice", "say 4x3")])
def test_a_robots_answer_depends_on_no_cup_but_its_own(game_after, game, moves, monkeypatch):
    peeked = []
    monkeypatch.setattr(robot, "_under_the_cup", lambda prompt, _: peeked.append(prompt.player.name))
    referee = game_after(game, moves)
    assert len({choice_of(Level.BEST, referee, Random(1), seed) for seed in range(20)}) == 1
    assert set(peeked) == {"Bo"}


def test_a_robot_keeps_its_dice_through_a_round_of_bids_and_bluffs_now_and_then(game_after):
    honest = 0
    for seed in range(200):
        referee = game_after("liars-dice", cup=1, wild="no")
        bid = choice_of(Level.BEST, referee, Random(seed), seed)
        referee = Referee(referee.setup, [bid, Say("2x1"), Say("2x2"), Challenge()])
        honest += bid == Say(f"1x{thrown(THROW, referee.prompt, Random(), seed).dice[0]}")
    assert 140 < honest < 190


def test_a_robot_bluffs_in_meyer_with_more_than_one_claim_and_only_when_it_must(game_after):
    def claims_after(moves):
        return {
            seed: choice_of(Level.BEST, game_after("meyer", moves), Random(seed), seed) for seed in range(40)
        }

    for seed, claim in claims_after("").items():
        shown = thrown(THROW, Referee(game_after("meyer").setup, [claim, Challenge()]).prompt, Random(), seed)
        assert claim == Say(f"{max(shown.dice)}{min(shown.dice)}")
    assert len(set(claims_after("say 65; believe").values())) > 4


def test_a_box_that_is_shut_at_once_is_luck_and_a_bad_keep_in_thirty_is_not(game_after):
    shut = "roll 6 6; pick 3+9; roll 6 6; pick 4+8; roll 6 6; pick 5+7; roll 3 3; pick 6; roll 3; pick 1+2"
    assert review_of(game_after("shut-the-box", shut), Random()).accounts["Ann"].luck == pytest.approx(0.5)
    game = game_after("thirty", "roll 6 6 6 6 6 1; keep 1; roll 1 1 1 1 1; stop", lives=20)
    assert review_of(game, Random()).accounts["Ann"].lost > 10
