import time
from random import Random

import click

from companion.cli.output import json_flag, print_json, words
from companion.games import find_game
from companion.messages import Refusal, msg
from companion.referee.playouts import simulated


@click.command()
@click.argument("name", metavar="GAME")
@click.option("--players", type=int, help="How many sit at the table.  [default: the fewest that can]")
@click.option(
    "--games", type=click.IntRange(min=1), default=1000, show_default=True, help="How many to play."
)
@click.option("--seed", type=int, help="The same seed plays the same games.")
@json_flag
def simulate(name: str, players: int | None, games: int, seed: int | None, as_json: bool) -> None:
    """Play a game at random, and count who wins."""
    game = find_game(name)
    if not game.has_an_end:
        raise Refusal(msg("That has no end and no winner, so there is nothing to count."))
    players = game.players[0] if players is None else players
    game.check_table_size(players)
    setup = game.set_up([str(seat) for seat in range(1, players + 1)])
    started = time.perf_counter()
    tally = simulated(setup, games, Random(seed))
    speed = round(tally.moves / (time.perf_counter() - started))
    if as_json:
        print_json({"wins": tally.shares, "mean_rolls": tally.mean_rolls, "moves_per_second": speed})
        return
    for seat, share in enumerate(map("{:.2%}".format, tally.shares), 1):
        click.echo(words(msg("Seat {seat} wins {share}", seat=seat, share=share)))
    rolls = f"{tally.mean_rolls:.2f}"
    click.echo(words(msg("{rolls} throws a game, {speed} moves a second", rolls=rolls, speed=speed)))
