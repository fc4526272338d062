import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random

import click

from companion.cli.options import data_dir_option
from companion.cli.output import json_flag, print_json, words
from companion.cli.own_games import with_own_games
from companion.games import find_game
from companion.messages import Refusal, msg
from companion.referee.game import Setup
from companion.referee.playouts import Tally, simulated
from companion.robots.levels import Level, level_called


@click.command()
@click.argument("name", metavar="GAME")
@click.option("--players", type=int, help="How many sit at the table.  [default: the fewest that can]")
@click.option(
    "--games", type=click.IntRange(min=1), default=1000, show_default=True, help="How many to play."
)
@click.option("--seed", type=int, help="The same seed plays the same games.")
@click.option(
    "--robots", metavar="LEVEL,LEVEL…", help=f"One for each seat, or one for all: {', '.join(Level)}."
)
@data_dir_option
@json_flag
def simulate(
    name: str,
    players: int | None,
    games: int,
    seed: int | None,
    robots: str | None,
    data_dir: Path,
    as_json: bool,
) -> None:
    """Play a game at random or with robots, and count who wins."""
    with_own_games(data_dir)
    game = find_game(name)
    if not game.has_an_end:
        raise Refusal(msg("That has no end and no winner, so there is nothing to count."))
    levels = [] if robots is None else [level_called(level.strip()) for level in robots.split(",")]
    if players is None:
        players = len(levels) if len(levels) > 1 else game.players[0]
    game.check_table_size(players)
    setup = game.set_up([str(seat) for seat in range(1, players + 1)])
    play = _with_robots(levels, setup, data_dir) if levels else simulated
    started = time.perf_counter()
    tally = play(setup, games, Random(seed))
    speed = round(tally.moves / (time.perf_counter() - started))
    if as_json:
        scores = {"mean_scores": tally.mean_scores} if levels else {}
        print_json(
            {"wins": tally.shares, "mean_rolls": tally.mean_rolls, "moves_per_second": speed, **scores}
        )
        return
    for seat, share in enumerate(map("{:.2%}".format, tally.shares), 1):
        wins = msg("Seat {seat} wins {share}", seat=seat, share=share)
        score = f"{tally.mean_scores[seat - 1]:.2f}"
        click.echo(
            words(msg("{wins}, with a mean score of {score}", wins=wins, score=score) if levels else wins)
        )
    rolls = f"{tally.mean_rolls:.2f}"
    click.echo(words(msg("{rolls} throws a game, {speed} moves a second", rolls=rolls, speed=speed)))


def _with_robots(levels: list[Level], setup: Setup, data_dir: Path) -> Callable[[Setup, int, Random], Tally]:
    # Imported late, so that random play starts without numpy.
    from companion.robots.cache import load_or_solve
    from companion.robots.simulation import tally_of
    from companion.robots.strategy import strategy_for

    seats = len(setup.players)
    if len(levels) not in (1, seats):
        raise Refusal(
            msg("There are {seats} seats, but {count} levels for them.", seats=seats, count=len(levels))
        )
    if Level.BEST in levels:
        load_or_solve(strategy_for(setup), data_dir)
    return partial(tally_of, levels * (seats // len(levels)))
