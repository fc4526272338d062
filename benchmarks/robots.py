"""How well robots play: `.venv/bin/python -m benchmarks.robots [strength|wilds|scores|tables] [GAME…]`."""

import sys
import tempfile
import time
from math import sqrt
from pathlib import Path
from random import Random
from statistics import fmean, stdev

from companion.games import all_games, find_game
from companion.referee.game import Kind
from companion.referee.playouts import play_out
from companion.referee.referee import Referee
from companion.robots.cache import load_or_solve
from companion.robots.choices import must_throw
from companion.robots.levels import Level
from companion.robots.robot import choice_of, thrown
from companion.robots.simulation import played_by, tally_of
from companion.robots.strategy import Position, strategy_for
from companion.table.advice.jobs import SECONDS_TO_THINK

SECONDS = {Level.BEST: 25, Level.GOOD: 4, Level.EASY: 1}  # Of processor time, for each game.
BETTING_SECONDS = {Level.BEST: 60}  # Those come close to the aim.
FEWEST_GAMES, CLOSE_ENOUGH = 100, 0.015  # After so many, it stops at that standard error.
NAMES = "ABCDEFGHIJKL"

solutions = tempfile.TemporaryDirectory()


def solved(game, players, **options):
    setup = game.set_up(NAMES[:players], options)
    load_or_solve(strategy_for(setup), Path(solutions.name))
    return setup


def has_choices(game):
    setup = game.set_up(NAMES[: max(2, game.players[0])])
    calls = (call for seed in range(5) for call in play_out(Referee(setup), Random(seed)).calls)
    return not all(must_throw(call.prompt) for call in calls)


def against_random(level, setup, seconds):
    """It takes each seat in turn. The baseline is therefore one half."""
    shares, rng, started = [], Random(1), time.process_time()
    while time.process_time() - started < seconds:
        shares.append(tally_of([level, Level.RANDOM], setup, 1, rng).shares[0])
        shares.append(tally_of([Level.RANDOM, level], setup, 1, rng).shares[1])
        if len(shares) % FEWEST_GAMES == 0 and stdev(shares) / sqrt(len(shares)) < CLOSE_ENOUGH:
            break
    return f"{100 * fmean(shares):.0f} ± {100 * stdev(shares) / sqrt(len(shares)):.0f} | {len(shares)}"


def strength(games):
    for game in filter(has_choices, games):
        setup, limits = solved(game, 2), SECONDS | (BETTING_SECONDS if game.kind is Kind.BETTING else {})
        shares = " | ".join(against_random(level, setup, seconds) for level, seconds in limits.items())
        print(f"| {game.id} | {game.strategy.name if game.strategy else 'general'} | {shares} |", flush=True)


def wilds(_, games=12_000):
    """Left Center Right with wilds, where the robot takes each seat in turn against random players."""
    for players in (3, 4, 6):
        setup, rng, wins = solved(find_game("lcr"), players, wild="yes"), Random(1), []
        for seat in (game % players for game in range(games)):
            levels = [Level.BEST if place == seat else Level.RANDOM for place in range(players)]
            wins.append(100 * tally_of(levels, setup, 1, rng).shares[seat])
        print(f"| {players} | {fmean(wins):.1f} ± {stdev(wins) / sqrt(games):.1f} | {100 / players:.1f} |")


def scores(chosen):
    """What `advise` expects, beside what `simulate --robots LEVEL --seed 1` gives."""
    for name, players, games in [
        ("yatzy", 1, 2000),
        ("american-yatzy", 1, 2000),
        ("maxi-yatzy", 1, 200),
        ("pig", 2, 20_000),
    ]:
        if find_game(name) not in chosen:
            continue
        setup = solved(find_game(name), players)
        print(name, "expects", strategy_for(setup).advise(Position(Referee(setup), Random())).worth)
        for level in reversed(Level) if players == 1 else [Level.BEST]:
            rng, count = Random(1), games if level is Level.BEST else min(games, 150)
            ends = (played_by([level] * players, setup, rng).state() for _ in range(count))
            results = [end["scores"]["A"] if players == 1 else end["winners"] == ["A"] for end in ends]
            print(
                f"  {level}: {fmean(results):.4f} ± {stdev(results) / sqrt(count):.4f} in {count}", flush=True
            )


def tables(games):
    """A best robot, a good one and then easy ones, with as long to think as in the server."""
    slowest = {}
    for game in games:
        for players in sorted(set(game.players)):
            referee, rng = Referee(solved(game, players)), Random(1)
            while prompt := referee.prompt:
                level = {1: Level.BEST, 2: Level.GOOD}.get(referee.table.seat_of(prompt.player), Level.EASY)
                started, deadline = time.process_time(), time.monotonic() + SECONDS_TO_THINK
                choice = choice_of(level, referee, rng, 1, deadline)
                slowest[game.id] = max(slowest.get(game.id, 0), time.process_time() - started)
                referee.play(thrown(choice, prompt, rng, 1))
        print(f"{game.id}: finished, slowest choice {1000 * slowest[game.id]:.0f} ms", flush=True)
    print(len(slowest), "games; the slowest choice of all:", max(slowest.items(), key=lambda item: item[1]))


if __name__ == "__main__":
    parts = {part.__name__: part for part in (strength, wilds, scores, tables)}
    for name in sys.argv[1:2] or parts:
        parts[name](list(map(find_game, sys.argv[2:])) or list(all_games().values()))
